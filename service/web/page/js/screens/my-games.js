// The games that this browser has a seat in.

import { unless } from "../api/http.js";
import { forget, savedGames } from "../game/saved.js";
import { el } from "../lib/dom.js";
import { button } from "../ui/buttons.js";
import { panel } from "../ui/frame.js";
import { gameRow } from "../ui/game-row.js";

const FIRST_SHOWN = 3;
const SHOWN_AT_A_TIME = 10;

/** A panel, or null if there are none. */
export async function myGames(api) {
  const unlisted = savedGames().filter((saved) => saved.token && !saved.lesson);
  const list = el("ul.rows");
  const more = button("Show older games", () => listSome(SHOWN_AT_A_TIME));

  async function listSome(wanted) {
    const views = await Promise.all(unlisted.splice(0, wanted).map((saved) => look(api, saved)));
    const found = views.filter(Boolean);
    list.append(...found.map(gameRow));
    more.hidden = !unlisted.length;
    if (found.length < wanted && unlisted.length) await listSome(wanted - found.length);
  }

  await listSome(FIRST_SHOWN);
  return list.firstChild && panel("Your games", list, more);
}

/** A game that has been cancelled or deleted is forgotten. One that cannot be read is skipped. */
async function look(api, saved) {
  try {
    const view = await api.game(saved.gameId, { token: saved.token }).catch(unless("not_found"));
    if (view && view.status !== "cancelled") return view;
    forget(saved);
  } catch (error) {
    if (!error.status) throw error;
  }
  return null;
}
