// A table whose first cell in each row names that row. If it is too wide, it scrolls.

import { el } from "../lib/dom.js";

export function dataTable(label, headings, rows, footer = null) {
  const row = ([name, ...cells]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      cells.map((cell) => el("td", {}, cell)),
    );
  const table = el(
    "table",
    {},
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        headings.map((heading) => el("th", { scope: "col" }, heading)),
      ),
    ),
    el("tbody", {}, rows.map(row)),
    footer && el("tfoot", {}, row(footer)),
  );
  return el("div.data-table", { role: "region", "aria-label": label, tabindex: 0 }, table);
}
