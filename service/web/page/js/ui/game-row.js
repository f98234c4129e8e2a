// One game in a list.

import { describeRules, namesOf } from "../game/words.js";
import { address } from "../lib/address.js";
import { el } from "../lib/dom.js";
import { range } from "../lib/lists.js";
import { avatar } from "./avatar.js";

export function gameRow(view) {
  const others = range(view.seats.length).filter((seat) => seat !== view.you);
  const present = others.filter((seat) => !view.seats[seat].open);
  const title = present.length ? namesOf(view, present) : "Nobody else yet";
  const isReplay = view.result && view.you === null;
  const isMyTurn = view.you !== null && view.turn === view.you;
  const link = el(
    "a.row",
    { href: address(`/${isReplay ? "replay" : "game"}/${view.id}`) },
    avatar(view, present[0] ?? others[0]),
    el("span.lines", {}, el("bdi.name", {}, title), el("small", {}, describeRules(view))),
    el(isMyTurn ? "span.tag.bright" : "span.tag", {}, stateOf(view)),
  );
  return el("li", {}, link);
}

function stateOf({ you, turn, status, result, match_id: match }) {
  if (you === null) return { waiting: "Join", playing: "Watch" }[status] ?? "Replay";
  if (result && match) return "Scores";
  if (result) return result.winners.includes(you) ? "Won" : "Lost";
  if (status === "waiting") return "Waiting";
  return turn === you ? "Your turn" : "Playing";
}
