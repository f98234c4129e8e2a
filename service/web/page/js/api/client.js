// The routes that the page uses.

import { prefer, preference } from "../lib/preferences.js";
import { send } from "./http.js";
import { streamEvents } from "./stream.js";

const WAIT_SECONDS = 25;

/**
 * A client whose requests all end with `signal`. `askForKey(wasRefused)` gets an operator key from
 * the person, or null if they have none.
 */
export function createClient(signal, askForKey) {
  const get = (path, { token, ...query } = {}) => send(path, { query, token, signal });
  const post = (path, body, token) => send(path, { ...posting(body), token, signal });

  /** A POST that makes a game or work, which a server may keep for holders of its key. */
  async function make(path, body, ask = askForKey) {
    for (let key = null; ;) {
      try {
        const answer = await post(path, body, key);
        if (key) prefer("operatorKey", key);
        return answer;
      } catch (error) {
        if (error.status !== 401) throw error;
        key = (!key && preference("operatorKey")) || (await ask(Boolean(key)));
        if (!key) throw error;
      }
    }
  }

  return {
    bots: async () => (await get("bots")).bots,
    publicGames: (query) => get("games", query),
    createGame: (body) => make("games", body),
    createMatch: (body) => make("matches", body),
    game: (id, query) => get(`games/${id}`, query),
    match: (id) => get(`matches/${id}`),
    events: (id, query) => get(`games/${id}/events`, query),
    follow: (id, token, after) => streamEvents(id, { token, after, signal }),

    join: (id, name, seat) => post(`games/${id}/join`, { name, seat }),
    fill: (id, token, bot) => post(`games/${id}/fill`, { bot }, token),
    cancel: (id, token) => post(`games/${id}/cancel`, {}, token),
    move: ({ id, version }, token, move) => post(`games/${id}/moves`, { move, version }, token),
    resign: (id, token) => post(`games/${id}/resign`, {}, token),
    comeBack: (id, token) => post(`games/${id}/return`, {}, token),
    hint: (id, token) => get(`games/${id}/hint`, { token }),
    offerRematch: (view, token) => post(rematchPath(view), {}, token),
    awaitRematch: (view, token) => get(rematchPath(view), { token, wait: WAIT_SECONDS }),

    record: (id) => get(`games/${id}/record`),
    importRecord: (file) => make("records", file),
    fork: (id, body) => make(`games/${id}/forks`, body),
    requestReview: (id, token, ask) =>
      token ? post(`games/${id}/review`, {}, token) : make(`games/${id}/review`, {}, ask),
    review: (id) => get(`games/${id}/review`),
    awaitReview: (id) => get(`games/${id}/review`, { wait: WAIT_SECONDS }),

    leaderboard: () => get("leaderboard"),
    arenas: (query) => get("arenas", query),
    createArena: (body) => make("arenas", body),
    arena: (id) => get(`arenas/${id}`),
    awaitArena: (id, after) => get(`arenas/${id}`, { after, wait: WAIT_SECONDS }),
  };
}

/** A file's bytes go as they are: the server knows the encodings that people save in. */
function posting(body) {
  return {
    method: "POST",
    headers: { "Content-Type": "application/json", "Idempotency-Key": randomKey() },
    body: body instanceof ArrayBuffer ? body : JSON.stringify(body),
  };
}

/** `crypto.randomUUID` is missing over plain HTTP, as on a home network. */
function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function rematchPath(view) {
  return view.match_id ? `matches/${view.match_id}/rematch` : `games/${view.id}/rematch`;
}
