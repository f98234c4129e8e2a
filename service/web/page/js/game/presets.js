// What each preset allows, so that a form need offer nothing that the server would refuse.

/**
 * By preset and then by number of seats: the standard stock, and the largest that can be dealt.
 * @type {Record<string, Record<number, [number, number]>>}
 */
export const STOCKS = {
  classic: { 2: [30, 70], 3: [30, 45], 4: [30, 32], 5: [20, 25], 6: [20, 20] },
  junior: { 2: [15, 39], 3: [12, 24], 4: [10, 17], 5: [10, 13], 6: [10, 10] },
  "spite-and-malice": { 2: [20, 41] },
};
export const TEAM_SEATS = [4, 6];
export const MOST_POINTS = 100_000;
