// Reads the pairings of a finished arena, and prints what the page says of each.

import { json } from "node:stream/consumers";
import { verdictOn } from "../../service/web/page/js/game/verdicts.js";

const pairings = await json(process.stdin);
console.log(JSON.stringify(pairings.map((pairing) => verdictOn(pairing, false))));
