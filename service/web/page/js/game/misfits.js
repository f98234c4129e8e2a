// Why a card cannot be picked up from a place, or put down there.

import { readPlace } from "./notation.js";
import { aCard } from "./words.js";

/**
 * @param {{ building: { height: number }[] }} view
 * @param {string | undefined} place None for a pile that the viewer never uses.
 * @param {boolean} isHolding Whether a card has been picked up.
 */
export function describeMisfit(view, place, isHolding) {
  if (!place) return isHolding ? "It cannot go there." : "You cannot take those cards.";
  const { kind, index, isPartners } = readPlace(place);
  if (kind === "b") {
    return `Building pile ${index + 1} needs ${aCard(view.building[index].height + 1)}.`;
  }
  if (kind === "d" && isHolding) {
    return isPartners ? "Discard on your own piles." : "Only a card in your hand can be discarded.";
  }
  return "Nothing there can be played now.";
}
