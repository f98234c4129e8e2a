// The coach's review: the chances of winning, and the turns that cost the most.

import { unless } from "../api/http.js";
import { findPlace } from "../game/place.js";
import { nameOf, sideOf } from "../game/seating.js";
import { el, fill } from "../lib/dom.js";
import { button } from "../ui/buttons.js";
import { panel } from "../ui/frame.js";
import { chancesChart } from "./chart.js";
import { lineOfMoves } from "./line.js";

export function reviewPanel(api, game, stage) {
  const body = el("div.review");

  /** `askForKey` is left out for the usual way of asking. */
  async function show(askForKey) {
    fill(body, el("p.working", { role: "status" }, "The coach is studying this game…"));
    try {
      const review = await fetchReview(api, game, askForKey);
      if (review.status === "done") showFindings(body, review, stage);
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

/** Any token of the game stands in for the operator's key. */
async function fetchReview(api, game, askForKey) {
  const { id } = game;
  const { token, hostToken } = await findPlace(api, id);
  let review = await api.review(id).catch(unless("not_found"));
  review ??= await api.requestReview(id, token ?? hostToken, askForKey);
  while (review.status === "pending") review = await api.awaitReview(id);
  return review;
}

/** Seen as one seat, the review is about that seat. It is drawn again when the seat changes. */
function showFindings(element, { chances, costliest_turns: costliest }, stage) {
  const { playhead } = stage;
  let parts;

  function draw() {
    const turns = costliest
      .filter(({ seat }) => stage.seat === null || seat === stage.seat)
      .sort((one, other) => one.version - other.version);
    const chart = chancesChart(chances, turns, stage.seat ?? 0, playhead);
    const items = turns.map((turn, index) => costlyTurn(turn, index + 1, playhead));
    const list = el(
      "ol.rows",
      {},
      items.map((item) => item.element),
    );
    fill(
      element,
      chart.element,
      el("h2", {}, "Costliest turns"),
      items.length ? list : el("p", {}, "The coach found no turn to fault."),
    );
    parts = [chart, ...items];
    follow();
  }

  const follow = () => parts.forEach((part) => part.follow());
  playhead.addEventListener("seek", follow);
  stage.addEventListener("change", draw);
  draw();
}

/** It opens up while the replay stands within its turn. */
function costlyTurn({ seat, version, played, better, cost, reason }, number, playhead) {
  const index = playhead.indexOf(version);
  const { view } = playhead.frames[index];
  const name = el("bdi.name", {}, nameOf(view, seat));
  const summary = el(
    "button.row",
    { type: "button", onclick: () => playhead.seek(index) },
    el("span.marker", { "data-side": sideOf(view, seat) }, number),
    el("span.lines", {}, name, el("small", {}, index ? `After move ${index}` : "After the deal")),
    el("span.tag", {}, `−${(100 * cost).toFixed(cost < 0.01 ? 1 : 0)}%`),
  );
  const line = (label, moves) => [el("dt", {}, label), el("dd", {}, lineOfMoves(view, moves))];
  const lines = el("dl", {}, line("Played", played), line("Better", better));
  const details = el("div.verdict", {}, lines, el("p", {}, reason));
  const follow = () => {
    details.hidden = playhead.index < index || playhead.index > index + played.length;
    summary.setAttribute("aria-expanded", !details.hidden);
  };
  return { element: el("li", {}, summary, details), follow };
}
