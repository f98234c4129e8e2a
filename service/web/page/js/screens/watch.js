// Public games, and games between bots.

import { openCreated } from "../game/opening.js";
import { el } from "../lib/dom.js";
import { button } from "../ui/buttons.js";
import { botOptions, field, form, select } from "../ui/forms.js";
import { page, panel } from "../ui/frame.js";
import { gameRow } from "../ui/game-row.js";

const SHOWN_AT_A_TIME = 5;
const LISTS = [
  ["waiting", "Open to join", "No public game is waiting for players."],
  ["playing", "In progress", "No public game is being played."],
  ["finished", "Finished", "No public game has finished yet."],
];

export async function watchScreen({ api }) {
  const panels = await Promise.all([botGame(api), ...LISTS.map((list) => gameList(api, ...list))]);
  return page("Public games", null, panels);
}

async function botGame(api) {
  const bots = await api.bots();
  const levels = bots.filter(({ kind }) => kind === "level");
  const choice = (label, name, bot) => field(label, select(name, botOptions(bots), bot.name));
  const choices = el(
    "div.pairs",
    {},
    choice("First bot", "first", levels.at(-1)),
    choice("Second bot", "second", levels.at(-2)),
  );
  async function start({ first, second }) {
    openCreated(
      await api.createGame({ rules: { stock_size: 10 }, seats: [{ bot: first }, { bot: second }] }),
    );
  }
  return panel("Bot against bot", form("Watch them play", start, choices));
}

async function gameList(api, status, heading, whenEmpty) {
  const list = el("ul.rows");
  const more = button("Show more", listMore);
  let cursor = null;

  async function listMore() {
    const found = await api.publicGames({ status, cursor, limit: SHOWN_AT_A_TIME });
    list.append(...found.games.map(gameRow));
    cursor = found.next_cursor;
    more.hidden = !cursor;
  }

  await listMore();
  return panel(heading, list.firstChild ? list : el("p", {}, whenEmpty), more);
}
