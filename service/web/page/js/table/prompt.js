// The strip across the table that says whose turn it is, and what is happening.

import { describeTurn } from "../game/words.js";
import { el } from "../lib/dom.js";

export class Prompt {
  #heading = el("h2");
  #detail = el("p");
  #tools = el("div.tools");

  constructor() {
    const words = el("div.words", {}, this.#heading, this.#detail);
    this.element = el("div.prompt", {}, words, this.#tools);
  }

  addTools(...tools) {
    this.#tools.append(...tools);
  }

  show(view, heading = describeTurn(view)) {
    this.#heading.textContent = heading;
    this.element.classList.toggle("yours", view.you !== null && view.turn === view.you);
  }

  say(text, { isAdvice = false } = {}) {
    this.#detail.textContent = text;
    this.element.classList.toggle("advice", isAdvice);
  }
}
