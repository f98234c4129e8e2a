// A finished game as a list of frames: each event from the deal on, with the view after it.

import { afterEvent, hasEffect } from "../game/advance.js";
import { range } from "../lib/lists.js";

/** Every hand is face up in these views. Having them all at hand makes scrubbing instant. */
export async function loadFrames(api, { id, seats }) {
  const numbers = range(seats.length);
  const [first, ...others] = await Promise.all(numbers.map((seat) => allEvents(api, id, seat)));
  const events = first.map((event, index) =>
    withEveryDraw(event, [event, ...others.map((seen) => seen[index])]),
  );
  const deal = events.find((event) => hasEffect(event, "dealt"));
  const views = await Promise.all(numbers.map((seat) => api.game(id, { at: deal.version, seat })));
  const dealt = {
    ...views[0],
    you: null,
    legal_moves: [],
    seats: views.map((view, seat) => view.seats[seat]),
  };

  const frames = [{ event: deal, view: dealt }];
  for (const event of events.slice(deal.version)) {
    frames.push({ event, view: afterEvent(frames.at(-1).view, event) });
  }
  return frames;
}

/** The view with only this seat's hand showing, or with all of them for null. */
export function seenBy(view, seat) {
  if (seat === null) return view;
  return {
    ...view,
    seats: view.seats.map((one, number) => (number === seat ? one : { ...one, hand: null })),
  };
}

/** The indexes of the frames where a turn begins, and of the last. */
export function turnStarts(frames) {
  const begins = ({ event }) => hasEffect(event, "turn_began", "game_ended");
  return range(frames.length).filter((index) => begins(frames[index]));
}

async function allEvents(api, id, seat) {
  const events = [];
  for (;;) {
    const found = await api.events(id, { seat, after: events.length });
    events.push(...found.events);
    if (events.length >= found.version) return events;
  }
}

/** Only the seat that drew was told which cards. */
function withEveryDraw(event, bySeat) {
  const inFull = (effect, index) =>
    effect.type === "drew" ? bySeat[effect.seat].effects[index] : effect;
  return { ...event, effects: event.effects.map(inFull) };
}
