// The coach's review: the chances of winning, and the turns that cost the most.

import { unless } from "../api/http.js";
import { nameOf } from "../game/seating.js";
import { describeMove } from "../game/words.js";
import { el, fill } from "../lib/dom.js";
import { button } from "../ui/buttons.js";
import { panel } from "../ui/frame.js";
import { chancesChart } from "./chart.js";

export function reviewPanel(api, playhead) {
  const body = el("div.review");

  /** `askForKey` is left out for the usual way of asking. */
  async function show(askForKey) {
    fill(body, el("p.working", { role: "status" }, "The coach is studying this game…"));
    try {
      const review = await fetchReview(api, playhead.frame.view.id, askForKey);
      if (review.status === "done") fill(body, findings(review, playhead));
      else fill(body, el("p", {}, "The coach could not review this game."));
    } catch (error) {
      if (!error.status) throw error;
      const why = error.status === 401 ? "A review needs the operator’s key." : error.message;
      fill(
        body,
        el("p", {}, why),
        button("Ask for a review", () => show()),
      );
    }
  }

  // Merely opening a replay should never ask for a key.
  show(() => null);
  return panel("Chance of winning", body);
}

async function fetchReview(api, id, askForKey) {
  let review = await api.review(id).catch(unless("not_found"));
  review ??= await api.requestReview(id, askForKey);
  while (review.status === "pending") review = await api.awaitReview(id);
  return review;
}

function findings({ chances, costliest_turns: costliest }, playhead) {
  const turns = costliest.toSorted((one, other) => one.version - other.version);
  const items = turns.map((turn, index) => costlyTurn(turn, index + 1, playhead));
  return [
    chancesChart(chances, turns, playhead),
    el("h2", {}, "Costliest turns"),
    items.length ? el("ol.rows", {}, items) : el("p", {}, "The coach found no turn to fault."),
  ];
}

/** It opens up while the replay stands within its turn. */
function costlyTurn({ seat, version, played, better, cost, reason }, number, playhead) {
  const index = playhead.indexOf(version);
  const summary = el(
    "button.row",
    { type: "button", onclick: () => playhead.seek(index) },
    el("span.marker", {}, number),
    el(
      "span.lines",
      {},
      el("bdi.name", {}, nameOf(playhead.frame.view, seat)),
      el("small", {}, `After move ${index}`),
    ),
    el("span.tag", {}, `−${(100 * cost).toFixed(cost < 0.1 ? 1 : 0)}%`),
  );
  const line = (label, moves) => [
    el("dt", {}, label),
    el("dd", {}, moves.map(describeMove).join(", ")),
  ];
  const details = el(
    "div.verdict",
    {},
    el("p", {}, reason),
    el("dl", {}, line("Played", played), line("Better", better)),
  );
  const follow = () => {
    details.hidden = playhead.index < index || playhead.index > index + played.length;
    summary.setAttribute("aria-expanded", !details.hidden);
  };
  playhead.addEventListener("seek", follow);
  follow();
  return el("li", {}, summary, details);
}
