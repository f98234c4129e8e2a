// The service's API, typed from openapi.yaml.

import createClient from "openapi-fetch";

/** @import { Client } from "openapi-fetch" */
/** @import { components, paths } from "./openapi.js" */

/** @typedef {components["schemas"]["View"]} View */
/** @typedef {components["schemas"]["FeedItem"]} FeedItem */
/** @typedef {{ server: string, operatorKey: string }} Settings */

/** The service said no. The message is a sentence for people. */
export class Refusal extends Error {}

/**
 * The API as one of our users. The operator's key is the only secret that this takes.
 * @param {Settings} settings
 * @param {string} [user] Without one, it is the operator's own.
 * @returns {Client<paths>}
 */
export function connect({ server, operatorKey }, user) {
  return createClient({
    baseUrl: server,
    headers: { "Operator-Key": operatorKey, "Skipbo-User": user },
  });
}

/**
 * The body of a 2xx answer.
 * @template T
 * @param {Promise<{ data?: T, error?: { detail: string }, response: Response }>} request
 */
export async function answerTo(request) {
  const { data, error, response } = await request;
  if (!response.ok) throw new Refusal(error?.detail ?? response.statusText);
  return /** @type {T} */ (data);
}
