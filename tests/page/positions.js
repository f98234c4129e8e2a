// Reads {views, links, tables, positions}, and prints what the analysis screen makes of each.

import { json } from "node:stream/consumers";
import { impossibility } from "../../service/web/page/js/analysis/faults.js";
import { positionIn, queryOf } from "../../service/web/page/js/analysis/link.js";
import { seenInTurn, shortForm } from "../../service/web/page/js/analysis/position.js";
import { usualRules } from "../../service/web/page/js/analysis/rules.js";

function read(link) {
  const position = positionIn(new URLSearchParams(link));
  return position && shortForm(position);
}

function share(view) {
  const position = seenInTurn(view);
  const link = String(new URLSearchParams(queryOf(position)));
  const byHand = shortForm({ ...position, past: null });
  return { link, posted: read(link), byHand, fault: impossibility(position)?.text ?? null };
}

function judge(position) {
  return { fault: impossibility(position)?.text ?? null, posted: shortForm(position) };
}

const { views = [], links = [], tables = [], positions = [] } = await json(process.stdin);
const rules = tables.map((table) => usualRules(...table));
console.log(
  JSON.stringify({
    views: views.map(share),
    links: links.map(read),
    rules,
    positions: positions.map(judge),
  }),
);
