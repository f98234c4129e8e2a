// The guided games. Each is a real game on an arranged deck, with a step for every move.
// A step with nothing to `say` is the rival's, and the page plays it.

import { range } from "../lib/lists.js";
import { WILD } from "./notation.js";

export const LESSONS = {
  classic: {
    rules: { preset: "classic", stock_size: 3, top_rank: 12, copies: 12, wilds: 18 },
    // Your stock, the rival's, and then each draw in turn.
    top: ["1 4 7", "9 11 12", "2 W 6 10 12", "5 8 8 11 12", "3 9 11"],
    steps: [
      {
        move: "s-b0",
        say: "Empty your stock to win. Piles start at 1: tap your stock, then the marked pile.",
      },
      {
        move: "h2-b0",
        say: "Piles count up to 12, then clear. Play the 2 from your hand. You can drag cards too.",
      },
      {
        move: "hW-b0",
        say: "Your stock shows a 4, but you have no 3. A wild stands for any number, so play it.",
      },
      { move: "s-b0", say: "Now the 4 fits. Play from your stock whenever you can." },
      {
        move: "h6-d0",
        say: "Nothing else fits. End your turn by discarding: put the 6 by for later.",
      },
      { move: "h5-b0" },
      { move: "h12-d0" },
      {
        move: "d0-b0",
        say: "You drew up to five cards again. Your top discards can be played too: use that 6.",
      },
      { move: "s-b0", say: "One stock card is left. Play it and win!" },
    ],
  },
  junior: {
    rules: { preset: "junior", stock_size: 3, top_rank: 10, copies: 8, wilds: 16 },
    top: ["2 5 8", "10 9 9", "1 3 W 9", "6 9 10 4", "7 3 10 4"],
    steps: [
      {
        move: "f0-b0",
        say: "The piles in the middle count from 1 to 10. Tap your 1, then the marked pile.",
      },
      {
        move: "s-b0",
        say: "Play all of your stock to win. Its top card is a 2, and that comes next!",
      },
      { move: "f1-b0", say: "What comes after 2? Play it." },
      { move: "f2-b0", say: "You have no 4, but a wild can be any number. Play the star." },
      { move: "s-b0", say: "Now the 5 on your stock fits." },
      { move: "pass", say: "Nothing else fits, so press End turn." },
      { move: "f0-b0" },
      { move: "pass" },
      { move: "f0-b0", say: "Every turn, each of your stacks gets a new card. Play the 7." },
      { move: "s-b0", say: "One stock card is left. Play it and win!" },
    ],
  },
};

/** The whole deck, with the lesson's cards on top. */
export function deckFor({ rules, top }) {
  const ranks = range(rules.top_rank * rules.copies).map((index) =>
    String((index % rules.top_rank) + 1),
  );
  const rest = [...ranks, ...range(rules.wilds).map(() => WILD)];
  const arranged = top.flatMap((cards) => cards.split(" "));
  for (const card of arranged) rest.splice(rest.indexOf(card), 1);
  return [...arranged, ...rest];
}
