// A place on the table where cards lie.

import { WILD } from "../game/notation.js";
import { aCard, cardName, count } from "../game/words.js";
import { el, fill } from "../lib/dom.js";
import { cardElement } from "./cards.js";

const MOST_FANNED = 12;
const MOST_UNCOUNTED = 2;

export class Spot {
  #name;
  #label = null;

  /** With a `place`, its name in the viewer's moves, it is a button. Without, it is a picture. */
  constructor(kind, name, place = "") {
    this.#name = name;
    this.element = place
      ? el(`button.spot.${kind}`, { type: "button", "data-place": place })
      : el(`div.spot.${kind}`, { role: "img" });
  }

  get topCard() {
    return topCardOf(this.element);
  }

  showStock(top, size) {
    if (size === 0) return this.#show("empty");
    const cards = [size > 1 && cardElement(null), cardElement(top)];
    this.#show(
      `${top ? cardName(top) : "face down"}, ${count(size, "card")} left`,
      cards,
      badge(size),
    );
  }

  showFaceDown(size) {
    this.#show(count(size, "card"), size > 0 && [cardElement(null), badge(size)]);
  }

  showBuilding({ height, cards }) {
    const topTwo = cards.slice(-2);
    const faces = topTwo.map((card, index) =>
      cardElement(card, height - topTwo.length + index + 1),
    );
    const top = cards.at(-1) === WILD ? `wild as ${height}` : height || "empty";
    this.#show(`${top}, needs ${aCard(height + 1)}`, faces);
  }

  /** Where there is no room for all, the deepest cards are squeezed out of sight first. */
  showFan(cards) {
    const shown = cards.slice(-MOST_FANNED);
    const leaf = (card, index) =>
      el("span.leaf", { "--depth": shown.length - 1 - index }, cardElement(card));
    const [top, ...rest] = cards.map(cardName).reverse();
    const label = rest.length ? `${top}, on ${rest.join(", ")}` : (top ?? "empty");
    this.#show(
      label,
      el("span.leaves", {}, shown.map(leaf), cards.length > MOST_UNCOUNTED && badge(cards.length)),
    );
  }

  /** A card of a hand: null if it is hidden, and undefined if the hand is not that large. */
  showHeld(card) {
    this.element.hidden = card === undefined;
    if (this.element.dataset.place) this.element.dataset.place = `h${card ?? ""}`;
    this.#show(card ? cardName(card) : "face down", cardElement(card ?? null));
  }

  /** An unchanged spot is left alone, so that a card in flight to it flies on. */
  #show(label, ...content) {
    if (label === this.#label) return;
    this.#label = label;
    this.element.setAttribute("aria-label", `${this.#name}: ${label}`);
    fill(this.element, content);
  }
}

export function topCardOf(element) {
  return [...element.querySelectorAll(".card")].at(-1);
}

function badge(number) {
  return el("span.badge", { "data-count": number });
}
