// Starting a guided game.

import { LESSONS, deckFor } from "../game/lessons.js";
import { remember } from "../game/saved.js";
import { go } from "../lib/address.js";
import { playerName } from "../lib/preferences.js";

export async function startLesson(api, preset) {
  const lesson = LESSONS[preset];
  const seats = [{ name: playerName() }, { name: "Coach" }];
  const { game, tokens } = await api.createGame({
    rules: lesson.rules,
    deck: deckFor(lesson),
    seats,
    hints: false,
    metadata: { lesson: preset },
  });
  const [token, rivalToken] = tokens;
  remember(game, { token, lesson: { preset, rivalToken } });
  go(`/game/${game.id}`);
}
