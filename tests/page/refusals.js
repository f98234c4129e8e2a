// Reads a list of [route, status, headers, problem], and prints what the page would say of each.

import { json } from "node:stream/consumers";
import { BY_CODE, Refusal } from "../../service/web/page/js/api/refusals.js";

const said = (await json(process.stdin)).map(
  ([route, status, headers, problem]) =>
    new Refusal(route, new Response(null, { status, headers }), problem).message,
);
console.log(JSON.stringify({ codes: Object.keys(BY_CODE), said }));
