// The places that a card can be set out in, and what putting one there or taking it off does.

import { WILD } from "../game/notation.js";
import { range } from "../lib/lists.js";
import { cardsOf, seatName } from "./position.js";

/** @import { Position } from "./position.js" */

/**
 * @typedef {object} Place
 * @property {"building" | "stock" | "hand" | "pile"} kind
 * @property {number} seat
 * @property {number} index
 */

/**
 * In the order that they are filled in.
 * @param {Position} position
 * @returns {Place[]}
 */
export function placesOf({ rules, seats }) {
  /** @type {(kind: Place["kind"], seat: number, count: number) => Place[]} */
  const row = (kind, seat, count) => range(count).map((index) => ({ kind, seat, index }));
  const ofSeats = seats.flatMap(({ piles }, seat) => [
    ...row("stock", seat, 1),
    ...row("pile", seat, piles.length),
    ...row("hand", seat, seat ? 0 : rules.hand_size),
  ]);
  return [...row("building", 0, rules.building_piles), ...ofSeats];
}

/**
 * @param {Position} position
 * @param {Place} place
 */
export function nameOfPlace(position, { kind, seat, index }) {
  if (kind === "building") return `Building pile ${index + 1}`;
  const whose = seat ? `${seatName(position, seat)}’s` : "Your";
  if (kind === "stock") return `${whose} stock`;
  if (kind === "hand") return `${whose} hand, card ${index + 1}`;
  return `${whose} ${position.rules.hand_size ? "discard pile" : "stack"} ${index + 1}`;
}

/**
 * The cards that are known to lie there. Any card of a building pile may be a wild.
 * @param {Position} position
 * @param {Place} place
 */
export function cardsAt({ hand, seats }, { kind, seat, index }) {
  const { top, piles } = seats[seat];
  if (kind === "pile") return piles[index];
  if (kind === "hand") return hand.slice(index, index + 1);
  return kind === "stock" && top ? [top] : [];
}

/**
 * A building pile takes the rank that it has reached, which is never the one that completes it.
 * @param {Position} position
 * @param {Place} place
 */
export function cardsFor({ rules }, { kind }) {
  const isHeight = (/** @type {string} */ card) => card !== WILD && Number(card) < rules.top_rank;
  return kind === "building" ? cardsOf(rules).filter(isHeight) : cardsOf(rules);
}

/**
 * A pile gains a card on top, and any other place has its card replaced. Null takes one off.
 * @param {Position} position It is changed.
 * @param {Place} place
 * @param {string | null} card
 */
export function put(position, { kind, seat, index }, card) {
  const { hand, building } = position;
  const owner = position.seats[seat];
  if (kind === "building") building[index] = Number(card);
  else if (kind === "stock") Object.assign(owner, { top: card, count: owner.count || 1 });
  else if (kind === "hand") hand.splice(index, 1, ...(card ? [card] : []));
  else if (card) owner.piles[index].push(card);
  else owner.piles[index].pop();
}
