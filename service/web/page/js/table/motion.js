// Showing an event as cards that move.

import { afterAction, afterEffect } from "../game/advance.js";
import { PASS, splitMove } from "../game/notation.js";
import { playSound } from "./sound.js";
import { topCardOf } from "./spot.js";

const EASING = "cubic-bezier(0.25, 0.8, 0.3, 1)";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Leaves the table showing the view after the event. A card's flight takes `milliseconds`. */
export async function animateEvent(table, event, milliseconds) {
  const duration = reducedMotion.matches || document.hidden ? 0 : milliseconds;
  if (event.type === "moved" && event.move !== PASS) await moveCard(table, event, duration);
  else table.show(afterAction(table.view, event));
  for (const effect of event.effects) {
    const leaving = effect.type === "pile_completed" && boxOf(table.building[effect.pile].topCard);
    table.show(afterEffect(table.view, effect));
    if (leaving) clearPile(table, leaving, duration);
    if (effect.type === "stock_turned") turnOver(table.seats[effect.seat].stock.topCard, duration);
    if (effect.type === "drew") deal(table, effect, duration);
  }
}

async function moveCard(table, event, duration) {
  const { source, target } = splitMove(event.move);
  // A card that was dragged goes on from where it was dropped.
  const ghost = table.element.querySelector(".ghost");
  const chosen = table.element.querySelector(".chosen");
  const from = boxOf(
    ghost ?? (chosen && topCardOf(chosen)) ?? table.spotAt(event.seat, source).topCard,
  );
  table.element.dispatchEvent(new Event("cardleft"));
  table.show(afterAction(table.view, event));
  await fly(table.spotAt(event.seat, target).topCard, from, { duration });
  playSound(source.endsWith("s") ? "stock" : "card");
}

function clearPile(table, from, duration) {
  playSound("pile");
  fly(table.completed.topCard, from, { duration: 1.5 * duration });
}

function deal(table, { seat, count, cards }, duration) {
  const from = boxOf(table.draw.element);
  drawnSpots(table, seat, count, cards).forEach((spot, order) =>
    fly(spot.topCard, from, { duration: 1.3 * duration, delay: (order * duration) / 5 }),
  );
}

function drawnSpots(table, seat, count, cards) {
  const { hand, hand_count: size, face_up: stacks } = table.view.seats[seat];
  const spots = table.seats[seat];
  if (stacks.length) return spots.piles.slice(0, count);
  if (!hand) return spots.hand.slice(size - count, size);
  const unclaimed = [...hand];
  return cards.map((card) => {
    const index = unclaimed.lastIndexOf(card);
    unclaimed[index] = null;
    return spots.hand[index];
  });
}

/** The card is already in its new place, and is drawn arriving from the old one. */
async function fly(card, from, timing) {
  const to = boxOf(card);
  if (!timing.duration || !to.width || !from.width) return;
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  const keyframes = { transform: [start, "none"], transformOrigin: ["0 0", "0 0"], zIndex: [5, 5] };
  const flight = card.animate(keyframes, { ...timing, easing: EASING, fill: "backwards" });
  await Promise.allSettled([flight.finished]);
}

function turnOver(card, duration) {
  card.animate({ transform: ["scaleX(0)", "none"] }, { duration, easing: EASING });
}

function boxOf(element) {
  return element.getBoundingClientRect();
}
