// Going to a game that has just been made. Bots do not wait for the page, so it starts `from` an
// early version and shows what they have done.

import { go } from "../lib/address.js";
import { remember, secretsFor } from "./saved.js";

export const SHORT_GAME = { preset: "classic", stock_size: 10 };

/** Keeps the tokens of a new game, fork or match, and opens its table. */
export function openCreated({ game, match, tokens, host_token: hostToken }) {
  const view = game ?? currentGameOf(match);
  remember(view, { token: tokens.find(Boolean), hostToken });
  go(`/game/${view.id}`, { from: view.forked_at ?? 1 });
}

/** A rematch, or a match's next game. One that was opened before is taken up where it stands. */
export function openSequel(view, token) {
  const isNew = secretsFor(view).gameId !== view.id;
  remember(view, { token });
  go(`/game/${view.id}`, { from: isNew ? 1 : null });
}

/** As much of its view as it takes to open it. */
export function currentGameOf(match) {
  return { id: match.game_id, match_id: match.id };
}
