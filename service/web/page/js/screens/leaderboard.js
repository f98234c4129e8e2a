// The bots' ratings, and the arenas that they come from.

import { IntervalPlot } from "../ui/interval-plot.js";
import { count } from "../game/words.js";
import { address } from "../lib/address.js";
import { el } from "../lib/dom.js";
import { dataTable } from "../ui/data-table.js";
import { botPair, form, segments } from "../ui/forms.js";
import { page, panel } from "../ui/frame.js";
import { pagedPanel } from "../ui/paged-panel.js";
import { openArena } from "./arena.js";

const ARENA_SIZES = [20, 100, 500];

export async function leaderboardScreen({ api }) {
  const [{ bots: rated }, bots, arenas] = await Promise.all([
    api.leaderboard(),
    api.bots(),
    arenaList(api),
  ]);
  return page(
    "Leaderboard",
    null,
    panel("Ratings", ratings(rated)),
    el("div.groups", {}, arenas, newArena(api, bots)),
  );
}

function ratings(bots) {
  const plot = IntervalPlot.around(
    bots.map(({ rating }) => rating),
    Math.round,
  );
  const rows = bots.map(({ name, registered, games, rating }, index) => [
    el(
      "span.lines",
      {},
      el("bdi.name", {}, `${index + 1}. ${name}`),
      el("small", {}, count(games, "game"), registered && " · registered"),
    ),
    plot.figures(rating),
    plot.bar(rating),
  ]);
  return [
    dataTable("Ratings", ["Bot", "Rating", plot.heading()], rows),
    el(
      "p",
      {},
      "Bots are ranked by the low end of their 95% interval. A lead of 400 is odds of ten to one.",
    ),
  ];
}

function arenaList(api) {
  return pagedPanel("Arenas", "No public arena has been run yet.", async (query) => {
    const { arenas, next_cursor: cursor } = await api.arenas(query);
    return { rows: arenas.map(arenaRow), cursor };
  });
}

function arenaRow({ id, entrants, status, games_played: played, created_at: created }) {
  const names = el("bdi.name", {}, entrants.map(({ name }) => name).join(" v "));
  const facts = el(
    "small",
    {},
    `${count(played, "game")} · ${new Date(created).toLocaleDateString()}`,
  );
  const link = el(
    "a.row",
    { href: address(`/arena/${id}`) },
    el("span.lines", {}, names, facts),
    el("span.tag", {}, status),
  );
  return el("li", {}, link);
}

function newArena(api, bots) {
  async function start({ first, second, games }) {
    const entrants = [{ bot: first }, { bot: second }];
    openArena(await api.createArena({ entrants, games: Number(games), public: true }));
  }
  const sizes = segments(
    "Games",
    "games",
    ARENA_SIZES.map((size) => [size, size]),
    ARENA_SIZES[1],
  );
  return panel("New arena", form("Run the arena", start, botPair(bots), sizes));
}
