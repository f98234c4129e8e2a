// Setting up a game or a match. The server judges the choices, and says what is wrong with them.

import { openCreated } from "../game/opening.js";
import { PRESETS, duration } from "../game/words.js";
import { el } from "../lib/dom.js";
import { range } from "../lib/lists.js";
import { playerName, prefer, preference } from "../lib/preferences.js";
import { botOptions, field, form, nameField, segments, select, toggle } from "../ui/forms.js";
import { page, panel } from "../ui/frame.js";

const MOST_SEATS = 6;
const CLOCKS = [15, 30, 60, 300, 86400];
// No bot has a space in its name.
const [ME, FRIEND] = ["this player", "a friend"];
const ABOUT = {
  classic: "A hand of five, four discard piles, and building piles from 1 to 12.",
  junior: "No hands: every card is face up, and building piles go from 1 to 10.",
  "spite-and-malice": "The ancestor, for two: three building piles and few wilds.",
};

export async function setupScreen({ api, query }) {
  const bots = botOptions(await api.bots());
  const rival = query.get("with") === "friends" ? FRIEND : preference("level");
  const preset = Object.hasOwn(PRESETS, query.get("preset")) ? query.get("preset") : "classic";
  const groups = el("div.groups", {}, playersPanel(bots, rival), rulesPanel(preset));
  const element = form("Start the game", (choices) => create(api, choices), groups);
  element.addEventListener("change", () => showWhatApplies(element));
  showWhatApplies(element);
  return page("New game", null, element);
}

function playersPanel(bots, rival) {
  const counts = range(MOST_SEATS - 1).map((index) => [index + 2, index + 2]);
  const seat = (number) => {
    const [person, usual] = number ? [[FRIEND, "A friend, by link"], rival] : [[ME, "Me"], ME];
    return field(`Seat ${number + 1}`, select(`seat${number}`, [person, ...bots], usual));
  };
  return panel(
    "Players",
    nameField(),
    segments("Seats", "seats", counts, 2),
    el("div.pairs", {}, range(MOST_SEATS).map(seat)),
    toggle("Teams: opposite seats are partners", "teams"),
    toggle("List it among the public games", "public"),
  );
}

function rulesPanel(preset) {
  const clocks = [["", "No clock"], ...CLOCKS.map((seconds) => [seconds, duration(seconds)])];
  const number = (name, attributes) => el("input", { name, type: "number", min: 1, ...attributes });
  return panel(
    "Rules",
    segments("Game", "preset", Object.entries(PRESETS), preset),
    el("p.about"),
    el(
      "div.pairs",
      {},
      field("Stock size", number("stock", { placeholder: "Standard" })),
      field("Time for a turn", select("clock", clocks)),
    ),
    segments(
      "Length",
      "series",
      [
        ["game", "Single game"],
        ["match", "Match"],
      ],
      "game",
    ),
    field("Points to win the match", number("target", { value: 500, required: true })),
    toggle("Allow hints", "hints", true),
  );
}

/** A disabled field is left out of the choices. */
function showWhatApplies(element) {
  const fields = element.elements;
  const seats = Number(fields.seats.value);
  const offer = (control, applies) => {
    control.disabled = !applies;
    control.closest("label").hidden = !applies;
  };
  range(MOST_SEATS).forEach((number) => offer(fields[`seat${number}`], number < seats));
  offer(fields.target, fields.series.value === "match");
  offer(fields.teams, seats > 2 && seats % 2 === 0);
  element.querySelector(".about").textContent = ABOUT[fields.preset.value];
}

async function create(api, choices) {
  prefer("name", choices.name.trim());
  const table = {
    rules: {
      preset: choices.preset,
      stock_size: Number(choices.stock) || undefined,
      teams: "teams" in choices,
    },
    seats: range(Number(choices.seats)).map((number) => seatFor(choices[`seat${number}`])),
    turn_seconds: Number(choices.clock) || null,
    public: "public" in choices,
    hints: "hints" in choices,
  };
  const target = Number(choices.target);
  openCreated(
    await (target ? api.createMatch({ ...table, target_points: target }) : api.createGame(table)),
  );
}

function seatFor(choice) {
  if (choice === ME) return { name: playerName() };
  return choice === FRIEND ? { open: true } : { bot: choice };
}
