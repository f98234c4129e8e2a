// A game's server-sent events. They are read with fetch, since EventSource cannot send a token.

import { sleep } from "../lib/time.js";
import { send } from "./http.js";

// The server sends a heartbeat every ten seconds.
const LONGEST_SILENCE_MILLISECONDS = 25_000;
const RECONNECT_MILLISECONDS = 250;

/** Yields lists of the events after a version, each event once, until the game's last. */
export async function* streamEvents(id, { token, after, signal }) {
  const headers = { Accept: "text/event-stream" };
  const read = (response) => (response.status === 204 ? null : response.body);
  for (;;) {
    const body = await send(`games/${id}/events`, {
      query: { after },
      token,
      headers,
      read,
      signal,
    });
    if (!body) return;
    for await (const events of eventsIn(body)) {
      signal.throwIfAborted();
      after = events.at(-1).version;
      yield events;
    }
    await sleep(RECONNECT_MILLISECONDS, signal);
  }
}

async function* eventsIn(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let text; (text = await nextText(reader));) {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop();
    const data = lines.filter((line) => line.startsWith("data:"));
    if (data.length) yield data.map((line) => JSON.parse(line.slice("data:".length)));
  }
}

/** Undefined once the stream has ended, broken or gone silent, or the network has gone. */
async function nextText(reader) {
  const giveUp = () => reader.cancel();
  const watchdog = setTimeout(giveUp, LONGEST_SILENCE_MILLISECONDS);
  addEventListener("offline", giveUp);
  try {
    return (await reader.read()).value;
  } catch {
    return undefined;
  } finally {
    clearTimeout(watchdog);
    removeEventListener("offline", giveUp);
  }
}
