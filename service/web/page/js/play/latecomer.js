// What is said to someone who may have come to play, and can only watch.

import { el } from "../lib/dom.js";
import { button, linkButton } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";

export function openTableFull() {
  const dialog = openDialog(
    "This table is full",
    el("p", {}, "Every seat is taken and the cards are dealt, but you can watch."),
    el(
      "p",
      {},
      "Is one of the seats yours? Open Settings on the device where you took it, and choose ",
      el("strong", {}, "Continue on another device"),
      ".",
    ),
    el(
      "div.actions",
      {},
      linkButton("New game", "#/new?with=friends"),
      button("Watch", () => dialog.close(), { primary: true }),
    ),
  );
}
