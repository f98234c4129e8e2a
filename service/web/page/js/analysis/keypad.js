// The cards to choose from, by tap or by key.

import { WILD } from "../game/notation.js";
import { cardName } from "../game/words.js";
import { el, fill } from "../lib/dom.js";
import { cardElement } from "../table/cards.js";
import { button } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";
import { cardsFor, nameOfPlace } from "./places.js";
import { cardsOf } from "./position.js";

/** @import { Draft } from "./draft.js" */

const ASKS = {
  building: "Tap the number it has reached, if any.",
  stock: "Tap its top card.",
  pile: "Tap its cards, bottom one first.",
  hand: "Tap each card that you hold.",
};
/** @type {Record<string, string>} As in a pack of playing cards. */
const CARD_KEYS = { 0: "10", j: "11", q: "12", w: WILD };
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const KEYS = [
  ["1 to 9, 0, J, Q", "1 to 9, 10, 11, 12"],
  ["W", "A wild"],
  ["← →", "Another place"],
  ["Backspace", "Take a card off"],
  ["Enter", "Analyse"],
];

/** @param {Draft} draft */
export function keypad(draft) {
  const [heading, ask, keys] = [el("h2"), el("p"), el("div.card-keys")];
  const key = (/** @type {string} */ card) =>
    el(
      "button",
      {
        type: "button",
        value: card,
        "aria-label": cardName(card),
        onclick: () => put(draft, card),
      },
      cardElement(card),
    );
  const label = "Take a card off";
  const takeOff = el(
    "button.take-off",
    { type: "button", "aria-label": label, title: label, onclick: () => put(draft, null) },
    icon("erase"),
  );

  function follow() {
    const { position, place } = draft;
    heading.textContent = nameOfPlace(position, place);
    ask.textContent = ASKS[place.kind];
    const cards = cardsOf(position.rules);
    if (keys.dataset.cards !== cards.join()) fill(keys, cards.map(key), takeOff);
    keys.dataset.cards = cards.join();
    // Not `disabled`, which would throw a keyboard's focus away.
    for (const one of keys.querySelectorAll("[value]")) {
      one.ariaDisabled = String(!cardsFor(position, place).includes(one.value));
    }
  }

  draft.addEventListener("change", follow);
  draft.addEventListener("choice", follow);
  follow();
  const legend = KEYS.map(([name, use]) => [el("dt", {}, el("kbd", {}, name)), el("dd", {}, use)]);
  return el(
    "div.keypad",
    {},
    el(
      "div.strip",
      {},
      el("div.words", { "aria-live": "polite" }, heading, ask),
      button(["Next", icon("forward")], () => draft.step(1)),
    ),
    keys,
    el("dl.keys", {}, legend),
  );
}

/**
 * What a key does while cards are being set out, if anything.
 * @param {Draft} draft
 * @param {KeyboardEvent} event
 */
export function editFor(draft, { key, ctrlKey, metaKey, altKey, repeat }) {
  const letter = key.toLowerCase();
  if ((ctrlKey || metaKey) && letter === "z") return () => draft.undo();
  if (ctrlKey || metaKey || altKey) return null;
  if (key in STEPS) return () => draft.step(STEPS[key]);
  if (key === "Backspace" || key === "Delete") return () => put(draft, null);
  const card = /^[1-9]$/.test(key) ? key : CARD_KEYS[letter];
  return card && !repeat ? () => put(draft, card) : null;
}

/**
 * @param {Draft} draft
 * @param {string | null} card
 */
function put(draft, card) {
  const { position, place } = draft;
  if (card) draft.put(card);
  else draft.takeOff();
  if (draft.position === position) return;
  announce(`${nameOfPlace(position, place)}: ${card ? cardName(card) : "card taken off"}.`);
}
