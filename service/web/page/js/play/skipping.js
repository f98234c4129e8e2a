// Skipping past other players' moves.

import { button } from "../ui/buttons.js";

/**
 * A Skip button, which starts hidden. While it shows, a tap on the table does the same for someone
 * who has a turn to wait for. For anyone else, a stray tap would give away the end of the game.
 * @param {import("../table/table.js").Table} table
 * @param {() => void} skip
 * @returns {HTMLElement}
 */
export function skipButton(table, skip) {
  const element = button("Skip", skip);
  element.classList.add("skip");
  element.hidden = true;
  table.element.addEventListener("click", (/** @type {MouseEvent} */ { target }) => {
    const { seats, you } = table.view;
    const isWaiting = you !== null && !seats[you].resigned && !element.hidden;
    if (isWaiting && target instanceof Element && !target.closest(".plate, .tools")) skip();
  });
  return element;
}
