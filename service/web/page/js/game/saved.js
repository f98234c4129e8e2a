// Single games' tokens: a lesson's, and those that earlier releases kept in place of a guest's key.
// A match's games share theirs, so they share one entry.

import { load, loadAll, save } from "../lib/storage.js";

const PREFIX = "table:";

/** `{ token, hostToken }`, either of which may be missing. A guided game has a `lesson` too. */
export function secretsFor(view) {
  return load(keyOf(view)) ?? {};
}

export function remember(view, secrets = {}) {
  const key = keyOf(view);
  save(key, { ...secretsFor(view), ...secrets, key, gameId: view.id, openedAt: Date.now() });
}

/** The latest first. */
export function savedGames() {
  return loadAll(PREFIX).sort((one, other) => other.openedAt - one.openedAt);
}

export function forget(saved) {
  save(saved.key, null);
}

function keyOf(view) {
  return PREFIX + (view.match_id ?? view.id);
}
