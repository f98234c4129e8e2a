// Where a replay stands, and whether it is playing. It tells its listeners `seek` and `toggle`.

import { clamp } from "../lib/lists.js";
import { millisecondsAMove } from "../table/pace.js";
import { turnStarts } from "./history.js";

const QUICKEST_MILLISECONDS = 100;

export class Playhead extends EventTarget {
  #turnStarts;
  #timer = null;
  index = 0;

  constructor(frames, signal) {
    super();
    this.frames = frames;
    this.last = frames.length - 1;
    this.#turnStarts = turnStarts(frames);
    signal.addEventListener("abort", () => this.pause());
  }

  get frame() {
    return this.frames[this.index];
  }

  get isPlaying() {
    return this.#timer !== null;
  }

  indexOf(version) {
    return version - this.frames[0].view.version;
  }

  seek(index) {
    this.pause();
    this.#moveTo(index);
  }

  stepMove(direction) {
    this.seek(this.index + direction);
  }

  stepTurn(direction) {
    const later = this.#turnStarts.find((start) => start > this.index);
    const earlier = this.#turnStarts.findLast((start) => start < this.index);
    this.seek((direction > 0 ? later : earlier) ?? this.index);
  }

  toggle() {
    if (this.isPlaying) return this.pause();
    this.#playFrom(this.index === this.last ? 0 : this.index + 1);
    this.dispatchEvent(new Event("toggle"));
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.dispatchEvent(new Event("toggle"));
  }

  #playFrom(index) {
    const wait = Math.max(millisecondsAMove(), QUICKEST_MILLISECONDS);
    this.#timer = setTimeout(() => this.#playFrom(index + 1), wait);
    this.#moveTo(index);
    if (this.index === this.last) this.pause();
  }

  #moveTo(index) {
    this.index = clamp(index, 0, this.last);
    this.dispatchEvent(new Event("seek"));
  }
}
