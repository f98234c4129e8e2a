// A seat's name where room is short. What tells it from a name like it is the last to be cut.

import { nameOf } from "../game/seating.js";
import { el } from "../lib/dom.js";

// This many characters show even in the least room.
const ALWAYS_SEEN = 5;
const CHARACTERS = new Intl.Segmenter();

/**
 * @param {{ seats: object[] }} view
 * @param {number} seat
 */
export function seatName(view, seat) {
  const names = view.seats.map((_, each) => charactersOf(nameOf(view, each)));
  const name = names[seat];
  const alike = Math.max(...names.map((other) => name.findIndex((one, at) => one !== other[at])));
  const wordStart = name.lastIndexOf(" ", alike) + 1;
  const cut = wordStart && alike - wordStart < ALWAYS_SEEN ? wordStart : alike;
  const parts = alike < ALWAYS_SEEN ? [name] : [name.slice(0, cut), name.slice(cut)];
  return el(
    "bdi.name.seat-name",
    {},
    parts.map((part) => el("span", {}, part.join(""))),
  );
}

/** @param {string} text */
function charactersOf(text) {
  return Array.from(CHARACTERS.segment(text), ({ segment }) => segment);
}
