// The points of a game, and the score sheet of a match.

import { sidesOf } from "../game/seating.js";
import { address } from "../lib/address.js";
import { el } from "../lib/dom.js";
import { avatar } from "../ui/avatar.js";
import { dataTable } from "../ui/data-table.js";
import { icon } from "../ui/icons.js";
import { seatName } from "../ui/seat-name.js";

export function gameScores(view) {
  const { winners, points } = view.result;
  const stockOf = (side) => side.reduce((sum, seat) => sum + view.seats[seat].stock_count, 0);
  const sides = sidesOf(view).sort(
    (one, other) => points[other[0]] - points[one[0]] || stockOf(one) - stockOf(other),
  );
  const rows = sides.map((side) => [sideCell(view, side, winners), stockOf(side), points[side[0]]]);
  return dataTable("Result", ["Player", "Stock left", "Points"], rows);
}

/** A column for each side, and a row for each game that links to its replay. */
export function scoreSheet(view, match) {
  const sides = sidesOf(view);
  const rows = match.sheet.map(({ game_id: id, result }, index) => [
    el("a", { href: address(`/replay/${id}`) }, `Game ${index + 1}`),
    ...sides.map(([seat]) => result.points[seat] || "–"),
  ]);
  const headings = ["Game", ...sides.map((side) => sideCell(view, side, match.winners ?? []))];
  const totals = ["Total", ...sides.map(([seat]) => match.totals[seat])];
  const sheet = dataTable("Score sheet", headings, rows, totals);
  sheet.classList.add("sheet");
  return sheet;
}

export function goalOf(match) {
  return `The first to ${match.target_points} points wins the match.`;
}

function sideCell(view, side, winners) {
  const cup =
    winners.includes(side[0]) &&
    el("span.cup", { role: "img", "aria-label": "Winner" }, icon("trophy"));
  const names = side.map((seat) => seatName(view, seat));
  return el("span.who", {}, avatar(view, side[0]), el("span.lines", {}, names), cup);
}
