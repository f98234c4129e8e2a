// The cards of a position. Every place is a button, and large enough to tap however many play.

import { readPlace } from "../game/notation.js";
import { partnerOf } from "../game/seating.js";
import { count } from "../game/words.js";
import { el } from "../lib/dom.js";
import { range } from "../lib/lists.js";
import { Spot } from "../table/spot.js";
import { avatar } from "../ui/avatar.js";
import { select } from "../ui/forms.js";
import { nameOfPlace } from "./places.js";
import { viewOf } from "./position.js";

/** @import { Draft } from "./draft.js" */
/** @import { Place } from "./places.js" */
/** @typedef {ReturnType<typeof viewOf>} View */

/** @type {Record<Place["kind"], string>} */
const SPOT_KINDS = { building: "building", stock: "stock", pile: "fan", hand: "fan.slot" };
/** @type {Record<string, Place["kind"]>} */
const KINDS_IN_MOVES = { b: "building", s: "stock", h: "hand", d: "pile", f: "pile" };

/** It is built for one kind of table. `animateEvent` can move its cards, as it does a Table's. */
export class Board {
  #places;
  #spots;
  #seats;

  /** @param {Draft} draft */
  constructor(draft) {
    this.view = viewOf(draft.position);
    this.#places = draft.places;
    this.#spots = this.#places.map((place, number) => {
      const name = nameOfPlace(draft.position, place);
      const spot = new Spot(SPOT_KINDS[place.kind], name, `${place.kind}${number}`);
      spot.element.addEventListener("click", () => draft.choose(number));
      return spot;
    });
    this.#seats = range(this.view.seats.length).map((seat) => this.#seat(draft, seat));
    const [mine, ...others] = this.#seats.map((seat) => seat.element);
    this.element = el(
      "div.board",
      {},
      el(
        "div.building-piles",
        { role: "group", "aria-label": "Building piles" },
        el("span", { "aria-hidden": "true" }, "Building piles"),
        el("div.piles", {}, this.#row(0, "building")),
      ),
      mine,
      el("div.rivals", {}, others),
    );
  }

  /** @param {View} view */
  show(view) {
    this.view = view;
    this.#places.forEach(({ kind, seat, index }, number) => {
      const [spot, cards] = [this.#spots[number], view.seats[seat]];
      if (kind === "building") spot.showBuilding(view.building[index]);
      else if (kind === "stock") spot.showStock(cards.stock_top, cards.stock_count);
      else if (kind === "hand") spot.showFan(cards.hand?.slice(index, index + 1));
      else spot.showFan([...cards.discards, ...cards.face_up][index]);
    });
  }

  /**
   * Only the chosen place is a stop for Tab. Arrow keys lead to the others.
   * @param {Draft} draft
   * @param {(place: Place) => boolean} isAtFault
   */
  follow({ position, chosen }, isAtFault) {
    this.show(viewOf(position));
    this.#spots.forEach(({ element }, number) => {
      element.tabIndex = number === chosen ? 0 : -1;
      element.ariaCurrent = String(number === chosen);
      element.classList.toggle("at-fault", isAtFault(this.#places[number]));
    });
    position.seats.forEach(({ count, piles, resigned }, number) => {
      const { element, counter, tag } = this.#seats[number];
      counter.value = count;
      tag.hidden = !resigned;
      element.style.setProperty("--deepest", Math.max(1, ...piles.map((pile) => pile.length)));
    });
  }

  /** Brings the chosen place into sight, and the focus with it unless that is on a control. */
  reveal() {
    if (document.activeElement?.matches(".spot, h1, body, .findings *")) this.focus();
    this.#chosen.scrollIntoView({ block: "nearest" });
  }

  focus() {
    this.#chosen.focus({ preventScroll: true });
  }

  get #chosen() {
    return this.element.querySelector('[aria-current="true"]');
  }

  /**
   * The spot that a place, such as `pd2`, means in a move.
   * @param {number} mover
   * @param {string} name
   */
  spotAt(mover, name) {
    const { kind, index, card, isPartners } = readPlace(name);
    const seat = (isPartners ? partnerOf(this.view, mover) : null) ?? mover;
    const wanted = kind === "h" ? this.view.seats[seat].hand?.indexOf(card) : index;
    const isIt = (/** @type {Place} */ place) =>
      place.kind === KINDS_IN_MOVES[kind] && place.seat === seat && place.index === wanted;
    return this.#spots[this.#places.findIndex(isIt)];
  }

  /**
   * @param {Draft} draft
   * @param {number} seat
   */
  #seat(draft, seat) {
    const { name } = this.view.seats[seat];
    const sizes = range(this.view.rules.stock_size + 1).map((size) => [size, stockOf(size)]);
    const counter = select(null, sizes.reverse());
    counter.ariaLabel = `${nameOfPlace(draft.position, { kind: "stock", seat, index: 0 })} size`;
    counter.addEventListener("change", () => draft.countStock(seat, Number(counter.value)));
    const tag = el("span.tag", {}, "Resigned");
    const hand = this.#row(seat, "hand");
    const element = el(
      seat ? "div.seat" : "div.seat.in-turn",
      { role: "group", "aria-label": name },
      el("div.heading", {}, avatar(this.view, seat), el("strong", {}, name), tag, counter),
      el("div.piles", {}, this.#row(seat, "stock"), this.#row(seat, "pile")),
      hand.length > 0 && el("div.hand", {}, hand),
    );
    element.classList.toggle("stacks", !this.view.rules.hand_size);
    return { element, counter, tag };
  }

  /**
   * @param {number} seat
   * @param {Place["kind"]} kind
   */
  #row(seat, kind) {
    return this.#spots
      .filter((_, number) => this.#places[number].seat === seat)
      .map((spot) => spot.element)
      .filter((element) => element.dataset.place.startsWith(kind));
  }
}

/** @param {number} size */
function stockOf(size) {
  return size ? `${count(size, "card")} in stock` : "No stock left";
}
