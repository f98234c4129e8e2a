// A seat's piles spread out in full, however deep they are.

import { nameOf } from "../game/seating.js";
import { cardName, count } from "../game/words.js";
import { el } from "../lib/dom.js";
import { openDialog } from "../ui/dialog.js";
import { cardElement } from "./cards.js";

export function inspectSeat(view, number) {
  const seat = view.seats[number];
  const hand = view.rules.hand_size ? ` and ${seat.hand_count} in hand` : "";
  openDialog(
    nameOf(view, number),
    el("p", {}, `${count(seat.stock_count, "card")} in the stock${hand}. Top cards come first.`),
    seat.discards.map((cards, index) => spread(`Discard pile ${index + 1}`, cards)),
    seat.face_up.map((cards, index) => spread(`Stack ${index + 1}`, cards)),
  );
}

function spread(name, cards) {
  const topFirst = cards.toReversed();
  const attributes = { role: "img", "aria-label": topFirst.map(cardName).join(", ") || "Empty" };
  const faces = topFirst.map((card) => cardElement(card));
  return el(
    "div.field",
    {},
    el("span", {}, name),
    el("div.spread", attributes, cards.length ? faces : "Empty"),
  );
}
