// The viewer's own turn: the moves on offer, the advice, and sending the move that they choose.

import { describeMisfit } from "../game/misfits.js";
import { PASS, readPlace, splitMove } from "../game/notation.js";
import { cardName, describeMove } from "../game/words.js";
import { redirect } from "../lib/address.js";
import { allowDragging } from "../table/dragging.js";
import { allowKeys, refocus } from "../table/keyboard.js";
import { Picker } from "../table/picker.js";
import { button } from "../ui/buttons.js";
import { announce, dismissWarning, warn } from "../ui/notices.js";
import { Hints } from "./coaches.js";

export class Turn {
  #api;
  #token;
  #guide;
  #table;
  #prompt;
  #picker;
  #hints = new Hints();
  #hint = button("Hint", () => this.#askForHint(), { symbol: "hint" });
  #pass = button("End turn", () => this.#send(PASS), { primary: true });
  #discard = button("Discard", () => this.#picker.make(this.#picker.passedOver));
  #back = button("I am back", () => this.#api.comeBack(this.#table.view.id, this.#token), {
    primary: true,
  });

  /** `guide` leads a guided game, and is otherwise null. */
  constructor({ api, signal, token, guide, table, prompt }) {
    this.#api = api;
    this.#token = token;
    this.#guide = guide;
    this.#table = table;
    this.#prompt = prompt;
    this.#picker = new Picker(table, {
      onMove: (move) => this.#send(move),
      onChange: () => this.#instruct(),
      onMisfit: (spot, isHolding) => this.#explain(spot, isHolding),
    });
    allowDragging(table, this.#picker);
    allowKeys(table, this.#picker, signal);
    prompt.addTools(this.#hint, this.#discard, this.#pass, this.#back);
  }

  /** Offers the moves of the view on the table, which are none unless it is the viewer's turn. */
  offer() {
    const { view } = this.#table;
    const advice = this.#advice;
    const moves = view.legal_moves.filter((move) => !advice?.isBinding || move === advice.move);
    const isAway = view.seats[view.you].away && !view.result;
    this.#picker.offer(moves, advice?.move);
    this.#reveal(this.#back, isAway);
    this.#reveal(this.#pass, moves.includes(PASS));
    this.#revealAids();
    if (!moves.length) return;
    this.#instruct();
    if (advice) announce(`${advice.text} Move: ${describeMove(advice.move)}.`);
    refocus(this.#picker, this.#pass);
  }

  get #advice() {
    return (this.#guide ?? this.#hints).adviceFor(this.#table.view);
  }

  /** A button that goes hands its focus to the stock, so that a keyboard keeps its place. */
  #reveal(tool, isWanted) {
    const { stock } = this.#table.seats[this.#table.view.you];
    if (!isWanted && tool === document.activeElement) stock.element.focus({ preventScroll: true });
    tool.hidden = !isWanted;
  }

  /** There is room for only one button beside the words. */
  #revealAids() {
    const { hints, turn, you } = this.#table.view;
    const isRoom = this.#pass.hidden && this.#back.hidden;
    const isInDoubt = Boolean(this.#picker.passedOver);
    this.#reveal(this.#discard, isInDoubt);
    this.#reveal(this.#hint, hints && turn === you && !this.#advice && isRoom && !isInDoubt);
  }

  async #send(move) {
    const { view } = this.#table;
    dismissWarning();
    this.#hints.noteMove(move);
    this.#reveal(this.#pass, false);
    this.#reveal(this.#discard, false);
    try {
      await this.#api.move(view, this.#token, move);
    } catch (error) {
      if (!error.status) throw error;
      // The server is behind the page only if it has been restored from a backup.
      if (error.version < view.version) return redirect(`/game/${view.id}`);
      warn(
        error.status === 409 ? "The game had moved on, so that move was not made." : error.message,
      );
      this.offer();
    }
  }

  async #askForHint() {
    await this.#hints.ask(this.#api, this.#table.view, this.#token);
    this.offer();
  }

  #instruct() {
    this.#revealAids();
    if (this.#picker.passedOver) return this.#offerDiscard(this.#picker.passedOver);
    const advice = this.#advice;
    this.#prompt.say(advice?.text ?? instruction(this.#table.view, this.#picker), {
      isAdvice: Boolean(advice),
    });
  }

  #offerDiscard(move) {
    const { card } = readPlace(splitMove(move).source);
    const text = `Play this card, or discard your ${cardName(card)} on it.`;
    this.#prompt.say(text);
    announce(text);
  }

  #explain(spot, isHolding) {
    const { view } = this.#table;
    const advice = this.#advice;
    const why = spot
      ? describeMisfit(view, spot.dataset.place, isHolding)
      : "Drop a card on one of the marked piles.";
    const correction = advice?.move === PASS ? "Not now." : "Not there: follow the arrow.";
    const text = advice?.isBinding ? `${correction} ${advice.text}` : why;
    this.#prompt.say(text, { isAdvice: advice?.isBinding });
    announce(text);
  }
}

function instruction(view, picker) {
  const canBuild = view.legal_moves.some((move) => move.includes("-b"));
  const canDiscard = view.legal_moves.some((move) => move.includes("-d"));
  if (picker.chosen) {
    const endsTurn = picker.targets.some((spot) => spot.dataset.place.startsWith("d"));
    return endsTurn ? "Choose a marked pile. A discard ends your turn." : "Choose a marked pile.";
  }
  if (canBuild)
    return canDiscard ? "Play a card, or discard to end your turn." : "Play a card that fits.";
  return canDiscard ? "Nothing fits. Discard a card from your hand." : "Nothing fits.";
}
