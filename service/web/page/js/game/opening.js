// Going to a game that has just been made. Bots do not wait for the page, so it starts `from` an
// early version and shows what they have done.

import { go } from "../lib/address.js";
import { hasEffect } from "./advance.js";

export const SHORT_GAME = { preset: "classic", stock_size: 10 };

/** Opens the table of a new game, fork or match. */
export function openCreated({ game, match }) {
  const view = game ?? currentGameOf(match);
  go(`/game/${view.id}`, { from: view.forked_at ?? 1 });
}

/** A rematch, or a match's next game. One that `seat` has moved in is taken up where it stands. */
export async function openSequel(api, id, seat) {
  const { events } = await api.events(id);
  const isBegun = events.some((event) => event.type === "moved" && event.seat === seat);
  go(`/game/${id}`, { from: isBegun ? null : dealIn(events) });
}

/** The version of the deal, if it is among these events. */
export function dealIn(events) {
  return events.find((event) => hasEffect(event, "dealt"))?.version;
}

/** As much of its view as it takes to open it. */
export function currentGameOf(match) {
  return { id: match.game_id, match_id: match.id };
}
