// Telling people things without taking their focus.

import { el, fill } from "../lib/dom.js";
import { iconButton } from "./buttons.js";

const TOAST_MILLISECONDS = 5000;
const ANNOUNCEMENTS_KEPT = 20;
const CONNECTION_TROUBLES = {
  lost: "Connection lost. Reconnecting…",
  limited: "The server has asked for a pause. Waiting…",
};

/** For news that it does no harm to miss. */
export function toast(text) {
  const notice = el("p.notice", {}, text);
  fill(document.getElementById("toast"), notice);
  setTimeout(() => notice.remove(), TOAST_MILLISECONDS);
}

/** For what could not be done. It stays until it is dismissed, or the person goes elsewhere. */
export function warn(text) {
  const close = iconButton("close", "Dismiss", dismissWarning);
  fill(document.getElementById("warning"), el("div.notice.warning", {}, el("p", {}, text), close));
}

export function dismissWarning() {
  const warning = document.getElementById("warning");
  if (warning.contains(document.activeElement)) document.querySelector("h1").focus();
  fill(warning);
}

/** For screen readers alone. */
export function announce(text) {
  const log = document.getElementById("announcements");
  if (text) log.append(el("p", {}, text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild.remove();
}

/** Outside a modal dialog they would be dimmed, and hidden from screen readers. */
export function keepNoticesOnTop() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  top.append(document.querySelector(".notices"));
}

export function showConnection(state) {
  const banner = document.getElementById("connection");
  const text = CONNECTION_TROUBLES[state] ?? "";
  if (banner.textContent !== text) fill(banner, text ? el("p.notice.trouble", {}, text) : null);
}
