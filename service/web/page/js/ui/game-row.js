// One game in a list.

import { describeRules, namesOf } from "../game/words.js";
import { address } from "../lib/address.js";
import { el } from "../lib/dom.js";
import { range } from "../lib/lists.js";
import { avatar } from "./avatar.js";

export function publicRow(view) {
  const action = { waiting: "Join", playing: "Watch" }[view.status] ?? "Replay";
  return el("li", {}, gameLink(view, describeRules(view), el("span.tag", {}, action)));
}

export function gameLink(view, details, tag) {
  const others = range(view.seats.length).filter((seat) => seat !== view.you);
  const present = others.filter((seat) => !view.seats[seat].open);
  const title = present.length ? namesOf(view, present) : "Nobody else yet";
  const isReplay = view.result && view.you === null;
  const watch = view.status === "playing" && view.you === null ? 1 : null;
  return el(
    "a.row",
    { href: address(`/${isReplay ? "replay" : "game"}/${view.id}`, { watch }) },
    avatar(view, present[0] ?? others[0]),
    el("span.lines", {}, el("bdi.name", {}, title), el("small", {}, details)),
    tag,
  );
}
