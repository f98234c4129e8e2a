// An interval plot, drawn as one column of a table so that each bar lies beside its figures.

import { el } from "../lib/dom.js";
import { range } from "../lib/lists.js";

const MOST_STEPS = 5;
const ROUND_STEPS = [10, 20, 50, 100, 200, 500, 1000, 2000];

export class IntervalPlot {
  #ticks;
  #format;

  /** `ticks` rise from one end of the axis to the other. */
  constructor(ticks, format) {
    this.#ticks = ticks;
    this.#format = format;
  }

  /** A plot whose axis has round numbers, and room for all of these estimates. */
  static around(estimates, format) {
    const low = Math.min(...estimates.map((estimate) => estimate.low));
    const high = Math.max(low + 1, ...estimates.map((estimate) => estimate.high));
    const stepsOf = (step) => Math.ceil(high / step) - Math.floor(low / step);
    const step = ROUND_STEPS.find((round) => stepsOf(round) <= MOST_STEPS) ?? ROUND_STEPS.at(-1);
    const ticks = range(stepsOf(step) + 1).map((index) => (Math.floor(low / step) + index) * step);
    return new IntervalPlot(ticks, format);
  }

  heading() {
    const labels = this.#ticks.map((tick) =>
      el("span", { "--at": this.#place(tick), "data-label": this.#format(tick) }),
    );
    return [el("span.unseen", {}, "95% interval"), el("span.axis", {}, labels)];
  }

  bar({ value, low, high }) {
    const label = this.#span(low, high);
    return el("span.interval", {
      role: "img",
      "aria-label": label,
      title: label,
      "--low": this.#place(low),
      "--at": this.#place(value),
      "--high": this.#place(high),
      "--steps": this.#ticks.length - 1,
    });
  }

  /** The value, with its interval beneath it. */
  figures({ value, low, high }) {
    const ends = el("small", {}, low === high ? "fixed" : this.#span(low, high));
    return el("span.lines", {}, el("strong", {}, this.#format(value)), ends);
  }

  #span(low, high) {
    return `${this.#format(low)} to ${this.#format(high)}`;
  }

  #place(value) {
    return (value - this.#ticks[0]) / (this.#ticks.at(-1) - this.#ticks[0]);
  }
}
