// Telling people things without taking their focus.

import { el, fill } from "../lib/dom.js";

const TOAST_MILLISECONDS = 5000;
const ANNOUNCEMENTS_KEPT = 20;

export function toast(text) {
  const notice = el("p.notice", {}, text);
  fill(document.getElementById("toast"), notice);
  setTimeout(() => notice.remove(), TOAST_MILLISECONDS);
}

/** For screen readers alone. */
export function announce(text) {
  const log = document.getElementById("announcements");
  if (text) log.append(el("p", {}, text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild.remove();
}

export function showConnection(isConnected) {
  const banner = document.getElementById("connection");
  if (isConnected) fill(banner);
  else if (!banner.firstChild)
    fill(banner, el("p.notice.lost", {}, "Connection lost. Reconnecting…"));
}
