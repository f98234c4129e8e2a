// What the service tells us. Each item names its channel and its users, so we look nothing up.

import { buffer } from "node:stream/consumers";
import { WebhookVerificationError } from "standardwebhooks";
import { say } from "./chat.js";

/** @import { IncomingMessage } from "node:http" */
/** @import { Webhook } from "standardwebhooks" */
/** @import { FeedItem } from "./skipbo.js" */

const MAX_BYTES = 1024 * 1024;

/**
 * The status to answer with. The service sends an item again until that is a 2xx.
 * @param {Webhook} webhook
 * @param {IncomingMessage} request
 */
export async function receive(webhook, request) {
  if (!(Number(request.headers["content-length"]) <= MAX_BYTES)) return 413;
  try {
    // The signature is of the bytes as they came, so nothing may parse them first.
    const headers = /** @type {Record<string, string>} */ (request.headers);
    const payload = webhook.verify(await buffer(request), headers);
    await announce(/** @type {{ data: FeedItem }} */ (payload).data);
    return 204;
  } catch (error) {
    if (error instanceof WebhookVerificationError) return 401;
    console.error(error);
    return 500;
  }
}

/**
 * An item can come twice, so its id is the message's key.
 * @param {FeedItem} item
 */
async function announce({ id, game_id, metadata: { channel }, users, event }) {
  if (!channel) return; // Not one of our games.
  for (const { type, seat, result } of event?.effects ?? []) {
    if (type === "turn_began" && seat !== undefined && users[seat]) {
      await say(channel, `@${users[seat]}, your turn in ${game_id}. Answer: turns`, id);
    } else if (type === "game_ended" && result) {
      const winners = result.winners.map((winner) => users[winner] ?? `seat ${winner}`);
      await say(channel, `${game_id} is over, and ${winners.join(" and ") || "nobody"} won.`, id);
    }
  }
}
