// A game in progress, for a player or a spectator. Only the server's events move its cards.

import { unlessRefused } from "../api/http.js";
import { afterEvent, hasEffect } from "../game/advance.js";
import { otherPeople } from "../game/standing.js";
import {
  describeAction,
  describeEvent,
  describeReason,
  describeRules,
  describeTurn,
} from "../game/words.js";
import { el } from "../lib/dom.js";
import { animateEvent } from "../table/motion.js";
import { Prompt } from "../table/prompt.js";
import { playSound } from "../table/sound.js";
import { Table } from "../table/table.js";
import { button, iconButton } from "../ui/buttons.js";
import { confirmed } from "../ui/dialog.js";
import { topBar } from "../ui/frame.js";
import { announce, toast } from "../ui/notices.js";
import { setTitle } from "../ui/title.js";
import { Backlog } from "./backlog.js";
import { clock } from "./clock.js";
import { Guide } from "./coaches.js";
import { openTableFull } from "./latecomer.js";
import { expectRematch } from "./lookout.js";
import { openResigned, openResult, openScoreSheet } from "./result.js";
import { skipButton } from "./skipping.js";
import { explainSlowBots } from "./slow-bot.js";
import { Turn } from "./turn.js";

export class LiveGame {
  #context;
  #guide;
  #table;
  #backlog;
  #turn = null;
  #prompt = new Prompt();
  #resign = iconButton("flag", "Resign", () => this.#confirmResigning());
  #toResult = button("Result", () => this.#skipToResult(), { primary: true });
  #claim = button("My game?", openTableFull);
  #resigned = null;

  constructor({ api, signal }, view, { token, lesson }) {
    this.#context = { api, signal, token, lesson };
    this.#guide = lesson ? new Guide(lesson) : null;
    this.#table = new Table(view, view.you ?? 0, this.#prompt.element);
    const skip = skipButton(this.#table, () => this.#backlog.skip());
    this.#backlog = new Backlog(view.you, signal, (size) => (skip.hidden = size < 2));
    this.#prompt.addTools(clock(() => this.#table.view, signal));
    this.#prompt.addTools(skip);
    if (view.you !== null) {
      this.#turn = new Turn({
        ...this.#context,
        guide: this.#guide,
        table: this.#table,
        prompt: this.#prompt,
      });
    }
    this.#prompt.addTools(this.#toResult);
    const mySeat =
      view.you === null &&
      !view.result &&
      otherPeople(view).length > 0 &&
      iconButton("people", "Is this your game?", openTableFull);
    this.#claim.hidden = !mySeat;
    this.#prompt.addTools(this.#claim);
    const sheet =
      view.match_id && iconButton("sheet", "Score sheet", () => openScoreSheet(api, view));
    const bar = topBar(titleOf(view, lesson), describeRules(view), sheet, mySeat, this.#resign);
    this.element = el("div.game", {}, bar, this.#table.element);
  }

  /** Follows the game to its end. */
  async run() {
    const { api, token } = this.#context;
    const { id, version, result } = this.#table.view;
    await this.#settle(this.#table.view);
    if (result) return;
    explainSlowBots(this.#context, () => this.#table.view, (text) => {
      this.#prompt.say(text);
      announce(text);
    });
    const stream = api.follow(id, token, version);
    // Only the server knows the legal moves. Its view is fetched while the cards fly.
    const fetchView = (at) => api.game(id, { token, at });
    for await (const [events, fetched] of this.#backlog.follow(stream, fetchView)) {
      const [view] = await Promise.all([fetched, this.#present(events)]);
      await this.#settle(view);
      if (view.result) return;
    }
  }

  async #present(events) {
    // The moves need its room. The top bar has the same thing, as an icon.
    this.#claim.hidden = true;
    for (const event of events) {
      if (this.#resigned?.open) return this.#prompt.say("");
      const before = this.#table.view;
      const flight = await this.#backlog.take(before);
      this.#context.signal.throwIfAborted();
      if (event.seat !== before.you || event.stand_in)
        this.#prompt.say(describeAction(before, event));
      announce(describeEvent(before, event));
      if (event.type === "resigned" && event.seat !== before.you && !hasEffect(event, "game_ended"))
        toast(describeAction(before, event));
      if (flight === null) this.#table.show(afterEvent(before, event));
      else await animateEvent(this.#table, event, flight);
      this.#showTurn(before);
    }
  }

  #showTurn(before) {
    const { view } = this.#table;
    this.#prompt.show(view);
    this.#turn?.offer();
    if (view.result) return playSound(view.result.winners.includes(view.you) ? "win" : "end");
    if (view.turn === before.turn) return;
    if (view.turn === view.you) playSound("turn");
    if (before.turn === view.you) this.#prompt.say("");
  }

  async #settle(view) {
    this.#table.show(view);
    this.#prompt.show(view);
    this.#turn?.offer();
    this.#resign.hidden =
      view.you === null || view.seats[view.you].resigned || Boolean(view.result);
    this.#toResult.hidden = !view.result && !view.seats[view.you]?.resigned;
    this.element.dataset.version = view.version;
    setTitle(describeTurn(view));
    if (view.result) await this.#finish(view);
    else await this.#guide?.playRival(this.#context.api, view);
  }

  async #finish(view) {
    const { token, lesson } = this.#context;
    this.#prompt.say(describeReason(view.result));
    const match = await openResult(this.#context, view);
    if (token && otherPeople(view).length && !lesson && (!match || match.winners))
      expectRematch(view, token).catch(unlessRefused);
  }

  /** While this dialog is open, moves are not shown one by one. */
  #skipToResult(view = this.#table.view) {
    if (view.result) return openResult(this.#context, view);
    this.#resigned = openResigned(view);
  }

  async #confirmResigning() {
    const { api, token } = this.#context;
    const { id, rules } = this.#table.view;
    const consequence = rules.teams
      ? "You and your partner will lose this game."
      : "You will lose this game.";
    if (!(await confirmed("Resign?", consequence, "Resign"))) return;
    const after = await api.resign(id, token);
    if (!after.result && !this.#table.view.result) this.#skipToResult(after);
  }
}

function titleOf(view, lesson) {
  if (lesson) return "Learn to play";
  return view.you === null ? "Watching" : "skipbo";
}
