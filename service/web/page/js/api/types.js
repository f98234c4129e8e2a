// What the API answers, as far as the page's typed files read it. openapi.yaml has the whole.

/**
 * @typedef {ReturnType<typeof import("./client.js").createClient>} Api
 *
 * @typedef {object} Seat
 * @property {string | null} name
 * @property {string | null} bot
 * @property {boolean} registered
 * @property {boolean} open
 * @property {boolean} ready
 * @property {boolean} resigned
 *
 * @typedef {object} View
 * @property {string} id
 * @property {number} version
 * @property {"waiting" | "playing" | "finished" | "cancelled"} status
 * @property {boolean} imported
 * @property {number | null} forked_at
 * @property {string | null} match_id
 * @property {string | null} rematch_of
 * @property {Record<string, string> | null} metadata Null to all but the host.
 * @property {string} updated_at
 * @property {number | null} turn_seconds
 * @property {string | null} deadline
 * @property {{ preset: string, stock_size: number, teams: boolean }} rules
 * @property {number | null} you
 * @property {number | null} turn
 * @property {Seat[]} seats
 * @property {{ winners: number[] } | null} result
 *
 * @typedef {object} Match
 * @property {string} id
 * @property {View["status"]} status
 * @property {string} game_id
 * @property {number} target_points
 * @property {{ game_id: string }[]} sheet
 * @property {number[]} totals
 * @property {number[] | null} winners
 *
 * @typedef {Error & { status?: number, code?: string }} Failure
 */

export {};
