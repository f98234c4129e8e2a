// Keeping a form's choices for the next time that it is shown.

import { load, save } from "../lib/storage.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/**
 * Puts the last choices back, and saves each change. The person's name is kept in Settings.
 * @param {HTMLFormElement} form
 * @param {string} key
 */
export function rememberChoices(form, key) {
  const all = /** @type {Control[]} */ ([...form.querySelectorAll("input, select")]);
  const controls = all.filter(({ name }) => name !== "name");
  const saved = load(key) ?? {};
  for (const control of controls) if (control.name in saved) restore(control, saved[control.name]);
  const keep = () => save(key, Object.fromEntries(controls.flatMap(choiceOf)));
  form.addEventListener("change", keep);
  form.addEventListener("submit", keep);
}

/**
 * @param {Control} control
 * @returns {[string, string | boolean][]}
 */
function choiceOf(control) {
  if (control.type === "checkbox") return [[control.name, control.checked]];
  return control.type === "radio" && !control.checked ? [] : [[control.name, control.value]];
}

/**
 * A choice that is no longer on offer, such as a bot that has gone, is passed over.
 * @param {Control} control
 * @param {string | boolean} choice
 */
function restore(control, choice) {
  if (control instanceof HTMLSelectElement) {
    for (const option of control.options) if (option.value === choice) option.selected = true;
  } else if (control.type === "checkbox") control.checked = choice === true;
  else if (control.type !== "radio") control.value = String(choice);
  else if (control.value === choice) control.checked = true;
}
