// A panel that lists what the server gives a page at a time.

import { el } from "../lib/dom.js";
import { button } from "./buttons.js";
import { panel } from "./frame.js";

const SHOWN_AT_A_TIME = 5;

/** `fetchPage({ cursor, limit })` resolves with `{ rows, cursor }`. */
export async function pagedPanel(heading, whenEmpty, fetchPage) {
  const list = el("ul.rows");
  const more = button("Show more", listMore);
  let cursor = null;

  async function listMore() {
    const found = await fetchPage({ cursor, limit: SHOWN_AT_A_TIME });
    list.append(...found.rows);
    cursor = found.cursor;
    more.hidden = !cursor;
  }

  await listMore();
  return panel(heading, list.firstChild ? list : el("p", {}, whenEmpty), more);
}
