// The end of a game: who won, and what to do next.

import { unless } from "../api/http.js";
import { currentGameOf, openSequel } from "../game/opening.js";
import { describeReason, describeWinners } from "../game/words.js";
import { address } from "../lib/address.js";
import { el } from "../lib/dom.js";
import { range } from "../lib/lists.js";
import { sleep } from "../lib/time.js";
import { button, linkButton } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { gameScores, scoreSheet } from "./scores.js";

const CONFETTI = 28;

export async function openResult(context, view) {
  const match = view.match_id && (await context.api.match(view.match_id));
  const endsMatch = Boolean(match?.winners) && match.game_id === view.id;
  const winners = endsMatch ? match.winners : view.result.winners;
  const news = el("p.news", { role: "status" });
  const next = nextStep(context, view, match);
  const replay = linkButton("Replay", address(`/replay/${view.id}`, { seat: view.you }), {
    symbol: "play",
  });
  const dialog = openDialog(
    describeWinners(view, winners) + (endsMatch ? " the match" : ""),
    el("p", {}, describeReason(view.result), match && !match.winners && ` ${goalOf(match)}`),
    match ? scoreSheet(view, match) : gameScores(view),
    news,
    el("div.actions", {}, replay, next),
  );
  dialog.classList.add("result");
  dialog.prepend(emblem(winners.includes(view.you)));
  next.focus();
  if (hasCompany(view) && !context.lesson && (!match || endsMatch)) {
    awaitRematch(context, view, dialog, news);
  }
}

export async function openScoreSheet(api, view) {
  const match = await api.match(view.match_id);
  openDialog("Score sheet", el("p", {}, goalOf(match)), scoreSheet(view, match));
}

function nextStep(context, view, match) {
  const primary = { primary: true };
  if (context.lesson)
    return linkButton("Play a real game", address("/new", { preset: view.rules.preset }), primary);
  if (match && match.game_id !== view.id)
    return button("Next game", () => openSequel(currentGameOf(match), context.token), primary);
  if (view.you === null) return linkButton("Home", address("/"), primary);
  return button("Rematch", () => rematch(context, view), primary);
}

/** Whoever asks second gets the same rematch as the first. */
async function rematch({ api, token }, view) {
  const sequel = await api.offerRematch(view, token);
  openSequel(sequel.game ?? currentGameOf(sequel), token);
}

async function awaitRematch({ api, signal, token }, view, dialog, news) {
  while (dialog.open) {
    if (await api.awaitRematch(view, token).catch(unless("not_found"))) {
      news.textContent = "A rematch has been dealt, and your seat is waiting.";
      return;
    }
    await sleep(1000, signal);
  }
}

function hasCompany(view) {
  return view.you !== null && view.seats.filter((seat) => !seat.bot).length > 1;
}

function goalOf(match) {
  return `The first to ${match.target_points} points wins the match.`;
}

function emblem(hasWon) {
  const scrap = (index) =>
    el("i", { "--angle": `${(360 * index) / CONFETTI}deg`, "--reach": 1 + Math.random() });
  const selector = hasWon ? "div.emblem.won" : "div.emblem";
  return el(
    selector,
    { "aria-hidden": "true" },
    icon(hasWon ? "trophy" : "flag"),
    hasWon && range(CONFETTI).map(scrap),
  );
}
