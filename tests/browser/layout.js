// Runs in the page, and finds by geometry what is cut off, overlapped or misleading.

const SLACK = 1;
const FRAMES = ".top-bar, .prompt, .seat, button, dialog, th, td";

const all = (root, selector) =>
  [...root.querySelectorAll(selector)].filter((element) => element.checkVisibility());
const boxOf = (element) => element.getBoundingClientRect();
const labelOf = (element) => element.ariaLabel ?? element.getAttribute("class");

function holds(outer, inner) {
  const before = ["left", "top"].every((side) => inner[side] >= outer[side] - SLACK);
  return before && ["right", "bottom"].every((side) => inner[side] <= outer[side] + SLACK);
}

function overlap(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return across > SLACK && down > SLACK;
}

/** The boxes of some text, less the room that a font keeps above and below its letters. */
function inkOf(node, start = 0, end = node.length) {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  const { fontSize, writingMode } = getComputedStyle(node.parentElement);
  const spare = Number.parseFloat(fontSize) / 6;
  const [x, y] = writingMode.startsWith("vertical") ? [spare, 0] : [0, spare];
  return [...range.getClientRects()].map(
    (box) => new DOMRect(box.x + x, box.y + y, box.width - 2 * x, box.height - 2 * y),
  );
}

function textsIn(root) {
  return [root, ...all(root, "*")]
    .flatMap((element) => [...element.childNodes])
    .filter((node) => node instanceof Text && node.data.trim())
    .filter((node) => !node.parentElement.matches(".avatar"));
}

/** The elements that some text has to stay inside. A dialog may scroll, so it is not one. */
function framesOf(node) {
  const frames = [];
  for (let up = node.parentElement; up && !up.matches("dialog"); up = up.parentElement) {
    if (up.matches(FRAMES) || getComputedStyle(up).overflow !== "visible") frames.push(up);
  }
  return frames;
}

const isWhole = (node, ink) =>
  ink.every((box) => framesOf(node).every((frame) => holds(boxOf(frame), box)));

/** What can be read of a name, with a dot for each run of characters that cannot. */
function legible(name) {
  const read = (node) =>
    node.data.replace(/./g, (letter, at) =>
      isWhole(node, inkOf(node, at, at + 1)) ? letter : "…",
    );
  return textsIn(name).map(read).join("").replace(/…+/g, "…");
}

function* textFaults(root) {
  const pieces = all(root, ".spot, .avatar, .icon:not(.avatar *)").map((spot) => [
    labelOf(spot),
    boxOf(spot),
  ]);
  for (const node of textsIn(root)) {
    const name = node.parentElement.closest(".name");
    const ink = name ? [] : inkOf(node);
    if (!isWhole(node, ink)) yield `"${node.data}" is cut off`;
    pieces.push(...ink.map((box) => [`"${node.data}"`, box]));
  }
  for (const name of all(root, ".name")) pieces.push([`"${name.textContent}"`, boxOf(name)]);
  const isHeld = (label) => label.includes(" hand: ");
  for (const [index, [label, box]] of pieces.entries()) {
    for (const [other, otherBox] of pieces.slice(0, index)) {
      const isFanned = isHeld(label) && isHeld(other);
      if (!isFanned && overlap(box, otherBox)) yield `${label} overlaps ${other}`;
    }
  }
}

function* tableFaults(root) {
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  for (const part of all(root, ".seat, .prompt, .spot")) {
    const frame = part.parentElement.closest(".seat");
    if (!holds(screen, boxOf(part))) yield `${labelOf(part)} is off the screen`;
    if (frame && !holds(boxOf(frame), boxOf(part))) yield `${labelOf(part)} is out of its seat`;
  }
  for (const pile of all(root, ".fan")) {
    const tops = all(pile, ".card").map((card) => boxOf(card).top);
    const seen = tops.filter((top, index) => (tops[index + 1] ?? Infinity) - top > 2).length;
    if (seen < Math.min(tops.length, 3)) yield `${labelOf(pile)} looks like ${seen} cards`;
  }
}

/** Of the open dialog, or else of the screen: its faults, and its names as they can be read. */
export async function inspect() {
  for (let frame = 0; frame < 3; frame += 1) await new Promise(requestAnimationFrame);
  const root = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const faults = [...textFaults(root), ...tableFaults(root)];
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("The page scrolls");
  return JSON.stringify({ faults, names: all(root, ".name").map(legible) });
}
