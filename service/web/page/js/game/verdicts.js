// An arena's findings, in the words of `skipbo arena`. The server makes the call.

/** @typedef {{ names: string[], forfeits: number[], stronger: string | null }} Pairing */

/**
 * A lead that is looked at before the end can be luck, so it is not yet a verdict.
 * @param {Pairing} pairing
 * @param {boolean} isRunning
 */
export function verdictOn({ names, forfeits, stronger }, isRunning) {
  if (stronger === null)
    return `It is too ${isRunning ? "early" : "close"} to call between ${names.join(" and ")}.`;
  const loser = 1 - names.indexOf(stronger);
  const caveat = forfeits[loser] ? ", counting its forfeits" : "";
  return isRunning
    ? `So far, ${stronger} is ahead of ${names[loser]}${caveat}.`
    : `${stronger} is stronger than ${names[loser]}${caveat}.`;
}
