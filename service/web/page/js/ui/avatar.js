// A seat's badge: a robot for a bot, and otherwise the first character of the name.

import { sideOf } from "../game/seating.js";
import { el } from "../lib/dom.js";
import { icon } from "./icons.js";

export function avatar(view, seat) {
  const { name, bot } = view.seats[seat];
  const attributes = {
    "aria-hidden": "true",
    "data-side": name === null ? "open" : sideOf(view, seat),
  };
  return el("span.avatar", attributes, bot ? icon("bot") : initial(name ?? "?"));
}

function initial(name) {
  return [...name.toUpperCase()].find((character) => character.trim());
}
