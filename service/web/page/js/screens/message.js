// A screen that only has something to say.

import { el } from "../lib/dom.js";
import { linkButton } from "../ui/buttons.js";
import { page, panel } from "../ui/frame.js";

export function messageScreen(title, text) {
  return page(
    title,
    null,
    panel(null, el("p", {}, text), linkButton("Back to the start", "#/", { primary: true })),
  );
}
