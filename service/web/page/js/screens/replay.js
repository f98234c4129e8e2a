// The replay of a finished game. Its address names the version and the seat on show.

import { nameOf } from "../game/seating.js";
import { describeRules } from "../game/words.js";
import { currentAddress, linkTo, redirect, rewrite } from "../lib/address.js";
import { el } from "../lib/dom.js";
import { range } from "../lib/lists.js";
import { analyseButton } from "../replay/analyse.js";
import { openFork } from "../replay/fork.js";
import { loadFrames } from "../replay/history.js";
import { Playhead } from "../replay/playhead.js";
import { reviewPanel } from "../replay/review.js";
import { Stage } from "../replay/stage.js";
import { Study } from "../replay/study.js";
import { transport } from "../replay/transport.js";
import { button, iconButton } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { field, select } from "../ui/forms.js";
import { panel, topBar } from "../ui/frame.js";
import { linkField, saveJson } from "../ui/sharing.js";

// Browsers refuse a page that changes its address many times a second.
const ADDRESS_DELAY_MILLISECONDS = 200;

export async function replayScreen({ api, signal, id, query }) {
  const game = await api.game(id);
  if (!game.result) return redirect(`/game/${id}`);
  const playhead = new Playhead(await loadFrames(api, game), signal);
  const stage = new Stage(playhead, seatNamed(game, query.get("seat")));
  const study = new Study(stage, signal);
  const here = () => [`/replay/${id}`, { at: playhead.frame.view.version, seat: stage.seat }];

  const share = () => openDialog("Link to this move", linkField("Link", linkTo(...here())));
  const save = async () => saveJson(`skipbo-${id}.json`, await api.record(id));
  const tools = [
    iconButton("link", "Link to this move", share),
    iconButton("save", "Save the record", save),
  ];
  const options = panel(
    null,
    el("div.field-row", {}, viewChoice(game, stage), forkButton(api, stage)),
    analyseButton(playhead, here),
  );
  const element = el(
    "div.game.replay",
    {},
    topBar("Replay", describeRules(game), tools),
    stage.element,
    study.element,
    transport(playhead, signal),
    el("div.sidebar", {}, options, reviewPanel(api, game, stage, study)),
  );
  playhead.seek(playhead.indexOf(parseInt(query.get("at")) || 0));
  keepAddress(stage, signal, here);
  return element;
}

function seatNamed(game, text) {
  return range(game.seats.length).find((seat) => String(seat) === text) ?? null;
}

function viewChoice(game, stage) {
  const seats = game.seats.map((_, seat) => [seat, nameOf(game, seat)]);
  const choice = select("seat", [["", "All hands"], ...seats], stage.seat);
  choice.addEventListener("change", () => stage.viewAs(seatNamed(game, choice.value)));
  return field("View", choice);
}

function forkButton(api, stage) {
  const { playhead } = stage;
  const open = () => {
    playhead.pause();
    return openFork(api, playhead.frame.view, stage.seat);
  };
  const fork = button("Play on from here", open, { symbol: "fork" });
  playhead.addEventListener("seek", () => (fork.disabled = Boolean(playhead.frame.view.result)));
  return fork;
}

function keepAddress(stage, signal, here) {
  let timer;
  // The address changes a moment before the screen is told.
  const hasLeft = () => signal.aborted || currentAddress().path !== here()[0];
  const update = () => {
    clearTimeout(timer);
    timer = setTimeout(() => hasLeft() || rewrite(...here()), ADDRESS_DELAY_MILLISECONDS);
  };
  stage.playhead.addEventListener("seek", update);
  stage.addEventListener("change", update);
}
