// What every screen but the first has around it.

import { el } from "../lib/dom.js";
import { iconButton } from "./buttons.js";
import { icon } from "./icons.js";
import { openSettings } from "./settings.js";

export function topBar(title, subtitle, ...tools) {
  return el(
    "header.top-bar",
    {},
    el("a.icon-button", { href: "#/", "aria-label": "Home", title: "Home" }, icon("back")),
    el("div.titles", {}, el("h1", { tabindex: -1 }, title), subtitle && el("p", {}, subtitle)),
    tools,
    settingsButton(),
  );
}

export function settingsButton() {
  return iconButton("settings", "Settings", openSettings);
}

/** A screen that is a column of panels. */
export function page(title, subtitle, ...panels) {
  return el("div.page", {}, topBar(title, subtitle), el("div.column", {}, panels));
}

export function panel(heading, ...content) {
  return el("section.panel", {}, heading && el("h2", {}, heading), content);
}
