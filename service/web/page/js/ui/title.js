// The tab's title, which calls the person back while the tab is in the background.

const SITE = document.title;
let heading = "";
let call = "";

/** @param {string} text What the screen shows. */
export function setTitle(text) {
  heading = text === SITE ? "" : text;
  show();
}

export function hasTitle() {
  return Boolean(heading);
}

/** @param {string} text What waits for the person elsewhere, or nothing. */
export function setCall(text) {
  call = text;
  show();
}

function show() {
  document.title = [document.hidden && call, heading, SITE].filter(Boolean).join(" · ");
}

document.addEventListener("visibilitychange", show);
