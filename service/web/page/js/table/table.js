// The card table. It is built once for a game, and then shows any view of that game.

import { readPlace } from "../game/notation.js";
import { partnerOf } from "../game/seating.js";
import { el } from "../lib/dom.js";
import { range } from "../lib/lists.js";
import { Seat } from "./seat.js";
import { Spot } from "./spot.js";

export class Table {
  /** The seat `nearest` is at the bottom, with the others clockwise. `prompt` lies above it. */
  constructor(view, nearest, prompt) {
    const count = view.seats.length;
    this.seats = range(count).map((number) => new Seat(view, number));
    this.draw = new Spot("draw", "Draw pile");
    this.completed = new Spot("completed", "Completed cards");
    this.building = view.building.map(
      (_, index) =>
        new Spot("building", `Building pile ${index + 1}`, view.you !== null && `b${index}`),
    );

    const others = range(count - 1).map((step) => this.seats[(nearest + step + 1) % count].element);
    const middle = [this.draw, ...this.building, this.completed].map((spot) => spot.element);
    const felt = el(
      "div.felt",
      { "data-others": others.length, "--others": others.length },
      el("div.others", {}, others),
      el("div.middle", { role: "group", "aria-label": "Middle of the table" }, middle),
      prompt,
      el("div.nearest", {}, this.seats[nearest].element),
    );
    this.element = el("div.table", {}, felt);
    makeRoomFor(prompt, felt);
    this.show(view);
  }

  show(view) {
    this.view = view;
    this.draw.showFaceDown(view.draw_count);
    this.completed.showFaceDown(view.completed_count);
    this.building.forEach((spot, index) => spot.showBuilding(view.building[index]));
    this.seats.forEach((seat) => seat.show(view));
  }

  /** The spot that a place, such as `pd2`, means in one of this seat's moves. */
  spotAt(seat, place) {
    const { kind, index, card, isPartners } = readPlace(place);
    const owner = this.seats[isPartners ? partnerOf(this.view, seat) : seat];
    if (kind === "b") return this.building[index];
    if (kind === "s") return owner.stock;
    if (kind === "h") return owner.hand[this.view.seats[seat].hand?.indexOf(card) ?? 0];
    return owner.piles[index];
  }

  /** The elements of the spots that the viewer can press. */
  get places() {
    return [...this.element.querySelectorAll("[data-place]:not([hidden])")];
  }
}

/** The style sheet makes the cards smaller if a long hint would leave too little room for them. */
function makeRoomFor(prompt, felt) {
  const observer = new ResizeObserver(() => {
    if (!felt.contains(prompt)) return observer.disconnect();
    requestAnimationFrame(() => felt.style.setProperty("--prompt", `${prompt.offsetHeight}px`));
  });
  observer.observe(prompt);
}
