// Cards. Their faces are drawn in cards.css, and the piles that hold them carry the labels.

import { WILD } from "../game/notation.js";
import { el } from "../lib/dom.js";

const RANKS_IN_A_BAND = 4;

/** A card's face, or its back for null. A wild on a building pile shows the rank it stands for. */
export function cardElement(card, standsFor = null) {
  if (card === null) return el("span.card.back");
  if (card === WILD) return el("span.card.wild", { "data-rank": standsFor });
  const band = Math.ceil(card / RANKS_IN_A_BAND);
  return el("span.card", { "data-rank": card, "data-band": band, "--rank": card });
}
