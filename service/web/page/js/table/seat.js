// One seat: its name plate, stock, piles and hand.

import { nameOf, partnerOf, teamOf } from "../game/seating.js";
import { el, fill } from "../lib/dom.js";
import { range } from "../lib/lists.js";
import { avatar } from "../ui/avatar.js";
import { seatName } from "../ui/seat-name.js";
import { inspectSeat } from "./inspect.js";
import { Spot } from "./spot.js";

export class Seat {
  #view;
  #tags = el("span.tags");

  constructor(view, number) {
    const { rules, you } = view;
    const isMine = number === you;
    const isPartners = number === partnerOf(view, you);
    const usable = (place) =>
      (isMine && place) || (isPartners && /^[sd]/.test(place) && `p${place}`);
    const whose = isMine ? "Your" : `${nameOf(view, number)}’s`;
    const [letter, noun] = rules.face_up_stacks ? ["f", "stack"] : ["d", "discard pile"];

    this.number = number;
    this.stock = new Spot("stock", `${whose} stock`, usable("s"));
    this.piles = range(rules.face_up_stacks || rules.discard_piles).map(
      (index) => new Spot("fan", `${whose} ${noun} ${index + 1}`, usable(letter + index)),
    );
    this.hand = range(rules.hand_size).map(() => new Spot("held", `${whose} hand`, usable("h")));
    this.element = el(
      "div.seat",
      { role: "group", "aria-label": nameOf(view, number), "--hand-size": rules.hand_size },
      this.#plate(view),
      el("div.piles", {}, elements([this.stock, ...this.piles])),
      rules.hand_size > 0 && el("div.hand", {}, elements(this.hand)),
    );
  }

  show(view) {
    const seat = view.seats[this.number];
    const piles = [...seat.discards, ...seat.face_up];
    const hand = seat.hand ?? range(seat.hand_count).map(() => null);
    this.#view = view;
    this.stock.showStock(seat.stock_top, seat.stock_count);
    this.piles.forEach((spot, index) => spot.showFan(piles[index]));
    this.hand.forEach((spot, index) => spot.showHeld(hand[index]));
    this.element.classList.toggle("in-turn", view.turn === this.number);
    this.element.classList.toggle("resigned", seat.resigned);
    this.element.classList.toggle("open-hand", seat.hand !== null);
    fill(
      this.#tags,
      tagsOf(view, this.number).map((tag) => el("span.tag", {}, tag)),
    );
  }

  #plate(view) {
    const onclick = () => inspectSeat(this.#view, this.number);
    const name = el("span.label", {}, seatName(view, this.number), this.#tags);
    const attributes = { type: "button", title: "See every card of these piles", onclick };
    return el("button.plate", attributes, avatar(view, this.number), name);
  }
}

function tagsOf(view, number) {
  const { resigned, away } = view.seats[number];
  if (resigned) return ["Resigned"];
  const team =
    view.rules.teams && (number === partnerOf(view, view.you) ? "Partner" : teamOf(view, number));
  return [number === view.you ? "You" : team, away && "Away"].filter(Boolean);
}

function elements(spots) {
  return spots.map((spot) => spot.element);
}
