// A line of moves, drawn as the cards that it puts down, each between its source and its target.

import { PASS, readPlace, splitMove } from "../game/notation.js";
import { partnerOf } from "../game/seating.js";
import { describeMove } from "../game/words.js";
import { el } from "../lib/dom.js";
import { cardElement } from "../table/cards.js";

/** `view` is the position before it. A line stops where a new card shows, so all are in sight. */
export function lineOfMoves(view, moves) {
  const sources = moves.map((move) => splitMove(move).source);
  const step = (move, order) => {
    if (move === PASS) return el("span.step", {}, "End turn");
    const depth = sources.slice(0, order).filter((source) => source === sources[order]).length;
    const card = cardElement(cardAt(view, sources[order], depth));
    const source = el("span", {}, origin(sources[order]));
    return el("span.step", { title: describeMove(move) }, source, card, caption(move));
  };
  const label = moves.map(describeMove).join(", ");
  return el("span.line", { role: "img", "aria-label": label }, moves.map(step));
}

export function cardAt(view, source, depth) {
  const { kind, index, card, isPartners } = readPlace(source);
  const owner = view.seats[isPartners ? partnerOf(view, view.turn) : view.turn];
  if (kind === "h") return card;
  if (kind === "s") return owner.stock_top;
  return (kind === "d" ? owner.discards : owner.face_up)[index].at(-1 - depth);
}

function origin(source) {
  const { kind, index, isPartners } = readPlace(source);
  const name = { s: "stock", h: "hand", d: `discard ${index + 1}`, f: `stack ${index + 1}` }[kind];
  return isPartners ? `partner’s ${name}` : name;
}

function caption(move) {
  const { kind, index } = readPlace(splitMove(move).target);
  return `→ ${kind === "d" ? "discard" : "pile"} ${index + 1}`;
}
