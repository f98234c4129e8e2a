// Reads a list of {view, events}, and prints for each the page's view after every event.

import { json } from "node:stream/consumers";
import { afterEvent } from "../../service/web/page/js/game/advance.js";

/** A replay keeps every view, so none may change once it is made. */
function frozen(value) {
  if (typeof value !== "object" || Object.isFrozen(value)) return value;
  Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

function viewsAfter({ view, events }) {
  const views = [view];
  for (const event of events) views.push(afterEvent(frozen(views.at(-1)), event));
  return views.slice(1);
}

const runs = await json(process.stdin);
console.log(JSON.stringify(runs.map(viewsAfter)));
