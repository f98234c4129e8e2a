// The guests that this browser can act as. There is more than one only where a browser that had
// games of its own has followed a link from another device.

import { isKept, load, save } from "../lib/storage.js";

/** @typedef {{ user: string, key: string, code?: string }} Guest `code` is the link it came by. */

/** Has a `lost` event when the server refuses a key that this tab was using. */
export const keyring = new EventTarget();

/** @type {Set<string>} */
const inUse = new Set();

/**
 * New seats go to the first. They are read afresh each time, so that all tabs are one person.
 * @returns {Guest[]}
 */
export function guests() {
  /** @type {Guest[]} */
  const found = load("guests") ?? [];
  for (const { key } of found) inUse.add(key);
  return found;
}

/** @param {Guest} guest */
export function putFirst(guest) {
  save("guests", [guest, ...guests().filter(({ user }) => user !== guest.user)]);
}

/** @param {string} key */
export function dropKey(key) {
  const others = guests().filter((guest) => guest.key !== key);
  save("guests", others);
  inUse.delete(key);
}

/** @param {string} token */
export function isGuestKey(token) {
  return inUse.has(token);
}

/** @param {string} key One that the server no longer knows. */
export function noteRefused(key) {
  dropKey(key);
  keyring.dispatchEvent(new Event("lost"));
}

/** False where the browser forbids storage. */
export function outlastsReload() {
  return isKept("guests");
}
