// Reading the API's names for cards, moves and places.

export const WILD = "W";
export const PASS = "pass";

/** `pd2-b0` has the source `pd2` and the target `b0`. */
export function splitMove(move) {
  const [source, target] = move.split("-");
  return { source, target };
}

/** `pd2` is of the kind `d`, has the index 2, and is the partner's. */
export function readPlace(place) {
  const [, partner, kind, rest] = place.match(/^(p?)([a-z])(.*)$/);
  return { kind, index: Number(rest), card: rest, isPartners: Boolean(partner) };
}

export function byRank(one, other) {
  const rank = (card) => (card === WILD ? Number.MAX_SAFE_INTEGER : Number(card));
  return rank(one) - rank(other);
}
