// A stand-in for a chat service: the terminal. To use a real one, replace this file.

import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";

/** @typedef {{ id: string, channel: string, author: string, text: string }} Message */

/**
 * Each line such as `ann: new`, or `#cards ann: new` in a channel of its own.
 * @returns {AsyncGenerator<Message>}
 */
export async function* messages() {
  for await (const line of createInterface({ input: process.stdin })) {
    const [, channel = "#lobby", author, text] = line.match(/^(?:(#\w+) )?(\w+):(.*)/) ?? [];
    if (author) yield { id: randomUUID(), channel, author, text };
    else console.log("Say who speaks, as in `ann: new`.");
  }
}

const posted = new Set();

/**
 * @param {string} to A channel, or `@name` for one person's eyes.
 * @param {string} text
 * @param {string} [key] A repeat with the same key is dropped, as many chat services can do.
 */
export async function say(to, text, key = randomUUID()) {
  if (!posted.has(key)) console.log(`[${to}] ${text}`);
  posted.add(key);
}
