// What each preset puts on the table. A test holds this to the server's own.

import { STOCKS } from "../game/presets.js";

/**
 * @typedef {object} Rules
 * @property {string} preset
 * @property {number} top_rank
 * @property {number} copies
 * @property {number} wilds
 * @property {number} stock_size
 * @property {number} hand_size
 * @property {number} discard_piles
 * @property {number} face_up_stacks
 * @property {number} building_piles
 * @property {boolean} must_play
 * @property {boolean} teams
 */

const CLASSIC = {
  top_rank: 12,
  copies: 12,
  wilds: 18,
  hand_size: 5,
  discard_piles: 4,
  face_up_stacks: 0,
  building_piles: 4,
  must_play: false,
  teams: false,
};
const NO_HANDS = { hand_size: 0, discard_piles: 0, face_up_stacks: 4, must_play: true };

/** @type {Record<string, typeof CLASSIC>} */
const OPTIONS = {
  classic: CLASSIC,
  junior: { ...CLASSIC, ...NO_HANDS, top_rank: 10, copies: 8, wilds: 16 },
  "spite-and-malice": { ...CLASSIC, copies: 8, wilds: 8, building_piles: 3 },
};

/**
 * The numbers of seats that can play it: none, if there is no such preset.
 * @param {string} preset
 */
export function seatCounts(preset) {
  return Object.hasOwn(STOCKS, preset) ? Object.keys(STOCKS[preset]).map(Number) : [];
}

/**
 * @param {string} preset
 * @param {number} seats
 * @returns {Rules}
 */
export function usualRules(preset, seats) {
  const [standard] = STOCKS[preset][seats];
  return { preset, ...OPTIONS[preset], stock_size: standard };
}
