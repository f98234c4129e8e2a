// Asking the coach, who may not be ready yet.

import { unless } from "../api/http.js";
import { sleep } from "../lib/time.js";
import { shortForm } from "./position.js";

/** @import { Api } from "../api/types.js" */
/** @import { Position } from "./position.js" */
/** @typedef {{ moves: string[], chance: number, reason: string }} Line */

const PAUSE_MILLISECONDS = 5000;

/**
 * Goes on until there is an answer, or `signal` ends it. Meanwhile, `say` is told why it waits.
 * @param {{ api: Api, signal: AbortSignal, askForKey?: () => null }} context
 * @param {Position} position
 * @param {(text: string) => void} say
 * @returns {Promise<Line[]>}
 */
export async function bestLines({ api, signal, askForKey }, position, say) {
  for (;;) {
    const asked = api.analyse(shortForm(position), askForKey);
    const answer = await asked.catch(unless("bots_unavailable"));
    signal.throwIfAborted();
    if (answer) return answer.lines;
    say(excuse(await api.bots()));
    await sleep(PAUSE_MILLISECONDS, signal);
  }
}

/** @param {{ ready: boolean }[]} bots */
function excuse(bots) {
  if (bots.every(({ ready }) => ready))
    return "The coach is busy. The lines will show when it is free.";
  return bots.some(({ ready }) => ready)
    ? "The coach is getting ready. On a new server that takes about a minute."
    : "This server’s coach is not running. The lines will show when it is back.";
}
