// Who is at a table that has not been dealt.

import { nameOf, teamOf } from "../game/seating.js";
import { el } from "../lib/dom.js";
import { avatar } from "../ui/avatar.js";

/** @import { View } from "../api/types.js" */

/**
 * @param {View} view
 * @param {(seat: number) => unknown} ending What goes at the end of a seat's row.
 */
export function seatList(view, ending) {
  const rows = view.seats.map(({ open }, seat) =>
    el(
      "li.row",
      {},
      avatar(view, seat),
      el(open ? "span.name.quiet" : "bdi.name", {}, nameOf(view, seat)),
      seat === view.you && el("span.tag", {}, "You"),
      view.rules.teams && el("span.tag", {}, teamOf(view, seat)),
      ending(seat),
    ),
  );
  return el("ul.rows", {}, rows);
}
