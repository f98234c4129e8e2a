// Dragging a card with a mouse, pen or finger. A drop counts as a press on the spot beneath.

import { topCardOf } from "./spot.js";

// A press that wanders less than this is still a tap.
const SLACK_PIXELS = 8;

export function allowDragging(table, picker) {
  table.element.addEventListener("pointerdown", (press) => {
    const spot = press.target.closest("[data-place]");
    if (spot && press.isPrimary && press.button === 0 && picker.canPickUp(spot)) {
      follow(press, spot, table, picker);
    }
  });
}

function follow(press, spot, table, picker) {
  const gesture = new AbortController();
  const on = (type, listener) => addEventListener(type, listener, { signal: gesture.signal });
  let ghost = null;

  on("pointermove", ({ clientX, clientY }) => {
    const [right, down] = [clientX - press.clientX, clientY - press.clientY];
    if (!ghost && Math.hypot(right, down) < SLACK_PIXELS) return;
    ghost ??= lift(spot, table, picker);
    ghost.style.translate = `${right}px ${down}px`;
  });
  on("pointerup", () => {
    gesture.abort();
    if (!ghost) return;
    ignoreNextClick();
    picker.press(mostCovered(picker.targets, ghost));
  });
  on("pointercancel", () => {
    gesture.abort();
    if (ghost) picker.choose(null);
  });
}

function lift(spot, table, picker) {
  picker.choose(spot);
  const card = topCardOf(spot);
  const [box, origin] = [card, table.element].map((element) => element.getBoundingClientRect());
  const ghost = card.cloneNode();
  ghost.classList.add("ghost");
  ghost.style.setProperty("--card", `${box.width}px`);
  Object.assign(ghost.style, { left: `${box.x - origin.x}px`, top: `${box.y - origin.y}px` });
  card.classList.add("dragged");
  table.element.append(ghost);
  return ghost;
}

function mostCovered(spots, ghost) {
  const card = ghost.getBoundingClientRect();
  const shared = (spot) => {
    const box = spot.getBoundingClientRect();
    const width = Math.min(box.right, card.right) - Math.max(box.left, card.left);
    const height = Math.min(box.bottom, card.bottom) - Math.max(box.top, card.top);
    return Math.max(0, width) * Math.max(0, height);
  };
  // A mere touch must not count, since a discard ends the turn.
  const covered = spots.filter((spot) => shared(spot) > (card.width * card.height) / 4);
  return covered.sort((one, other) => shared(other) - shared(one))[0];
}

/** A mouse follows the end of a drag with a click. */
function ignoreNextClick() {
  const swallow = (click) => click.stopPropagation();
  addEventListener("click", swallow, { capture: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}
