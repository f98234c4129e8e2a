// Going to a game that has just been made.

import { go } from "../lib/address.js";
import { remember } from "./saved.js";

export const SHORT_GAME = { preset: "classic", stock_size: 10 };

/** Keeps the tokens of a new game, fork or match, and opens its table. */
export function openCreated({ game, match, tokens, host_token: hostToken }) {
  const view = game ?? { id: match.game_id, match_id: match.id };
  remember(view, { token: tokens.find(Boolean), hostToken });
  openFrom(view.id, view.forked_at ?? 1);
}

/** Bots do not wait for the page, so it starts at this version and shows what they have done. */
export function openFrom(id, version) {
  go(`/game/${id}`, { from: version });
}
