// A replay's table, which follows the playhead. It tells its listeners of a `change` of seat.

import { describeAction, describeReason } from "../game/words.js";
import { el, fill } from "../lib/dom.js";
import { animateEvent } from "../table/motion.js";
import { millisecondsAMove } from "../table/pace.js";
import { Prompt } from "../table/prompt.js";
import { Table } from "../table/table.js";
import { announce } from "../ui/notices.js";
import { seenBy } from "./history.js";

const LONGEST_FLIGHT_MILLISECONDS = 260;

export class Stage extends EventTarget {
  #table;
  #prompt = new Prompt();
  #isAnimating = false;
  #shown = null;
  element = el("div.stage");
  /** The seat whose view this is, or null for all hands. */
  seat;

  constructor(playhead, seat) {
    super();
    this.playhead = playhead;
    playhead.addEventListener("seek", () => this.#catchUp());
    this.viewAs(seat);
  }

  viewAs(seat) {
    this.seat = seat;
    this.#shown = null;
    this.#table = new Table(
      seenBy(this.playhead.frame.view, seat),
      seat ?? 0,
      this.#prompt.element,
    );
    fill(this.element, this.#table.element);
    this.#catchUp();
    this.dispatchEvent(new Event("change"));
  }

  /** One step forward is animated, and anything else is a jump. */
  async #catchUp() {
    const { index, frame } = this.playhead;
    if (this.#isAnimating || index === this.#shown) return;
    const isNext = this.#shown !== null && index === this.#shown + 1;
    const action = index ? describeAction(frame.view, frame.event) : "The cards are dealt.";
    this.#shown = index;
    this.#prompt.show(frame.view);
    this.#prompt.say(frame.view.result ? describeReason(frame.view.result) : action);
    if (isNext) {
      announce(action);
      this.#isAnimating = true;
      await animateEvent(
        this.#table,
        frame.event,
        Math.min(millisecondsAMove() / 2, LONGEST_FLIGHT_MILLISECONDS),
      );
      this.#isAnimating = false;
    }
    this.#table.show(seenBy(frame.view, this.seat));
    await this.#catchUp();
  }
}
