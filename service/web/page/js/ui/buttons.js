// Buttons. One whose action takes time ignores presses until that is done.

import { el } from "../lib/dom.js";
import { icon } from "./icons.js";

export function button(label, action, { primary = false, symbol } = {}) {
  const selector = primary ? "button.button.primary" : "button.button";
  return el(
    selector,
    { type: "button", onclick: oneAtATime(action) },
    symbol && icon(symbol),
    label,
  );
}

export function iconButton(symbol, label, action) {
  const attributes = { type: "button", "aria-label": label, title: label };
  return el("button.icon-button", { ...attributes, onclick: oneAtATime(action) }, icon(symbol));
}

export function linkButton(label, href, { primary = false, symbol } = {}) {
  return el(primary ? "a.button.primary" : "a.button", { href }, symbol && icon(symbol), label);
}

/** A listener that marks its element busy. Disabling it would throw a keyboard's focus away. */
export function oneAtATime(action) {
  return async (event) => {
    const element = event.currentTarget;
    event.preventDefault();
    if (element.hasAttribute("aria-busy")) return;
    const pending = action(element);
    if (!(pending instanceof Promise)) return;
    element.setAttribute("aria-busy", "true");
    await pending.finally(() => element.removeAttribute("aria-busy"));
  };
}
