// Choosing the game, the number of players and teams.

import { TEAM_SEATS } from "../game/presets.js";
import { PRESETS } from "../game/words.js";
import { el, fill } from "../lib/dom.js";
import { field, select } from "../ui/forms.js";
import { seatCounts } from "./rules.js";

/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft */
export function tableChoice(draft) {
  const game = select("preset", Object.entries(PRESETS));
  const players = select("players", []);

  function onchange() {
    const [seats, teams] = players.value.split(" ");
    draft.changeTable({ preset: game.value, seats: Number(seats), teams: Boolean(teams) });
  }
  function follow() {
    const { rules, seats } = draft.position;
    game.value = rules.preset;
    fill(players, seatCounts(rules.preset).map(optionsFor));
    players.value = rules.teams ? `${seats.length} teams` : seats.length;
  }

  draft.addEventListener("change", follow);
  follow();
  return el("div.pairs", { onchange }, field("Game", game), field("Players", players));
}

/** @param {number} seats */
function optionsFor(seats) {
  return [
    el("option", { value: seats }, seats),
    TEAM_SEATS.includes(seats) && el("option", { value: `${seats} teams` }, `${seats}, in teams`),
  ];
}
