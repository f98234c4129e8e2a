// How fast moves are shown. Bots move in an instant, which nobody could follow.

import { preference } from "../lib/preferences.js";

const MILLISECONDS_A_MOVE = { slow: 1400, normal: 800, fast: 350, instant: 0 };
const OWN_FLIGHT_MILLISECONDS = 180;
const LONGEST_FLIGHT_MILLISECONDS = 420;
// The part of a person's clock that may go on watching what came before their turn.
const SHARE_OF_CLOCK = 0.15;

export function millisecondsAMove() {
  return MILLISECONDS_A_MOVE[preference("pace")] ?? MILLISECONDS_A_MOVE.normal;
}

/** The pause before an event and its card's flight. `backlog` events came along with it. */
export function paceOf(view, event, backlog) {
  if (event.seat === view.you && !event.stand_in)
    return { pause: 0, flight: OWN_FLIGHT_MILLISECONDS };
  const isOnClock = view.you !== null && view.turn_seconds;
  const allowed = isOnClock ? (1000 * view.turn_seconds * SHARE_OF_CLOCK) / backlog : Infinity;
  const total = document.hidden ? 0 : Math.min(millisecondsAMove(), allowed);
  const flight = Math.min(total / 2, LONGEST_FLIGHT_MILLISECONDS);
  return { pause: total - flight, flight };
}
