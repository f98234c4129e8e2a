// An arena's results, which grow while it runs.

import { unless } from "../api/http.js";
import { IntervalPlot } from "../ui/interval-plot.js";
import { verdictOn } from "../game/verdicts.js";
import { count, describeRules, percent } from "../game/words.js";
import { address, go } from "../lib/address.js";
import { el, fill } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { sleep } from "../lib/time.js";
import { button, linkButton } from "../ui/buttons.js";
import { dataTable } from "../ui/data-table.js";
import { confirmed } from "../ui/dialog.js";
import { page, panel } from "../ui/frame.js";

const REFRESH_MILLISECONDS = 500;
const WIN_RATES = new IntervalPlot([0, 0.5, 1], percent);

/** Goes to an arena that has just been made. Its token is kept for as long as it can cancel. */
export function openArena({ id, host_token: token }) {
  save(`arena:${id}`, token);
  go(`/arena/${id}`);
}

export async function arenaScreen({ api, signal, id, fail }) {
  const first = await api.arena(id);
  const [standings, pairings] = [panel(), panel()];
  const cancel = cancelButton(api, id);

  async function follow(arena) {
    for (;;) {
      fill(standings, standingsOf(arena));
      fill(pairings, pairingsOf(arena));
      if (arena.status !== "running") break;
      await sleep(REFRESH_MILLISECONDS, signal);
      arena = await api.awaitArena(id, arena.version);
    }
    save(`arena:${id}`, null);
    if (cancel === document.activeElement) document.querySelector("h1").focus();
    cancel.hidden = true;
  }

  follow(first).catch(fail);
  const back = linkButton("Leaderboard", address("/leaderboard"), { symbol: "trophy" });
  return page("Arena", describeRules({ rules: first.rules }), pairings, cancel, standings, back);
}

function cancelButton(api, id) {
  const token = load(`arena:${id}`);
  const cancel = button("Cancel the arena", async () => {
    const consequence = "No more games are played. The results so far stand.";
    if (await confirmed("Cancel the arena?", consequence, "Cancel the arena"))
      await api.cancelArena(id, token).catch(unless("game_over"));
  });
  cancel.hidden = !token;
  return cancel;
}

function standingsOf({ standings, entrants }) {
  const hasWithdrawn = (name) =>
    entrants.some((entrant) => entrant.name === name && entrant.withdrawn);
  const rows = standings.map(({ name, games, points }) => [
    el(
      "span.who",
      {},
      el("bdi.name", {}, name),
      hasWithdrawn(name) && el("span.tag", {}, "withdrawn"),
    ),
    games,
    points,
  ]);
  return [el("h2", {}, "Standings"), dataTable("Standings", ["Bot", "Games", "Points"], rows)];
}

function pairingsOf({ status, pairings, games_played: played, games_planned: planned }) {
  const rows = pairings.filter((pairing) => pairing.win_rate).map(pairingRow);
  const judged = pairings.filter((pairing) => pairing.win_rate || status !== "cancelled");
  return [
    el("h2", {}, "Head to head"),
    judged.map((pairing) => el("p.finding", {}, verdictOn(pairing, status === "running"))),
    el(
      "p",
      {},
      `${played.toLocaleString("en")} of ${count(planned, "game")} played.`,
      status === "cancelled" && " The rest were cancelled.",
    ),
    status === "running" &&
      el("progress", { max: planned, value: played, "aria-label": "Games played" }),
    rows.length > 0 && [
      dataTable("Head to head", ["Pairing", "Win rate", WIN_RATES.heading()], rows),
      el(
        "p",
        {},
        "These are the first bot’s wins, with their 95% interval, and its lead in stock cards.",
      ),
    ],
  ];
}

function pairingRow({ names, wins, margin, win_rate: rate }) {
  const lead = margin && ` · margin ${margin.value.toFixed(1)}`;
  const pairing = el(
    "span.lines",
    {},
    el("bdi", {}, names.join(" v ")),
    el("small", {}, wins.join("–"), lead),
  );
  return [pairing, WIN_RATES.figures(rate), WIN_RATES.bar(rate)];
}
