// Why a bot is not moving. The strongest wait to be compiled after a server's first start.

import { unlessRefused } from "../api/http.js";
import { shortNameOf } from "../game/seating.js";
import { sleep } from "../lib/time.js";

/** @import { Api, View } from "../api/types.js" */

const PATIENCE_MILLISECONDS = 3000;

/**
 * Goes on until the game is over.
 * @param {{ api: Api, signal: AbortSignal }} context
 * @param {() => View} currentView
 * @param {(text: string) => void} say
 */
export async function explainSlowBots({ api, signal }, currentView, say) {
  let said = "";
  while (!currentView().result) {
    const view = currentView();
    const isStuck = () => currentView().version === view.version;
    await sleep(PATIENCE_MILLISECONDS, signal);
    if (!isStuck()) said = "";
    if (!isStuck() || view.turn === null || !view.seats[view.turn].bot) continue;
    const text = excuse(view, view.turn, (await api.bots().catch(unlessRefused)) ?? []);
    if (!isStuck() || text === said) continue;
    said = text;
    say(text);
  }
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {{ name: string, ready: boolean }[]} bots
 */
function excuse(view, seat, bots) {
  if (!bots.some(({ name, ready }) => name === view.seats[seat].bot && !ready)) return "";
  return bots.some(({ ready }) => ready)
    ? `${shortNameOf(view, seat)} is warming up. On a new server that takes about a minute.`
    : "This server’s bots are not running. Play goes on when they are back.";
}
