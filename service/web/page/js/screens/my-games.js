// The games that this person sits in or hosts.

import { outlastsReload } from "../api/keyring.js";
import { isHidden, myTables, setHidden } from "../game/my-tables.js";
import { awaitsMe, describeStanding } from "../game/standing.js";
import { PRESETS } from "../game/words.js";
import { el, fill } from "../lib/dom.js";
import { lookout } from "../play/lookout.js";
import { button, iconButton } from "../ui/buttons.js";
import { deviceButton } from "../ui/devices.js";
import { panel } from "../ui/frame.js";
import { gameLink } from "../ui/game-row.js";
import { announce } from "../ui/notices.js";

const FIRST_SHOWN = 3;
const SHOWN_AT_A_TIME = 10;
const FORGETFUL = "This browser keeps nothing for this site, so a reload gives up your seats.";

/** A panel, which is hidden while there are none. */
export async function myGames(api, signal) {
  let wanted = FIRST_SHOWN;
  let showsHidden = false;
  let latest;
  const list = el("ul.rows");
  const more = button("Show older games", () => {
    wanted += SHOWN_AT_A_TIME;
    return refresh();
  });
  const hidden = button("Show hidden games", () => {
    showsHidden = true;
    return refresh();
  });
  const warning = el("p", {}, FORGETFUL);
  const tools = el("div.list-tools", {}, more, hidden, deviceButton());
  const element = panel("Your games", list, warning, tools);
  element.classList.add("my-games");

  async function refresh() {
    const asking = (latest = firstTables(api, wanted, showsHidden));
    const { tables, hasMore, hasHidden } = await asking;
    if (asking !== latest) return;
    const focused = document.activeElement;
    const place = controlsOf(element).indexOf(focused);
    fill(list, tables.map(row));
    more.hidden = !hasMore;
    hidden.hidden = !hasHidden;
    warning.hidden = outlastsReload();
    element.hidden = !tables.length && !hasHidden;
    const controls = controlsOf(element);
    if (place >= 0) (controls[place] ?? controls.at(-1)).focus();
  }

  function row({ view, match }) {
    const wasHidden = isHidden(view);
    const toggle = () => {
      setHidden(view, !wasHidden);
      announce(wasHidden ? "The game is back on the list." : "The game is hidden.");
      return refresh();
    };
    const tag = el(awaitsMe(view) ? "span.tag.bright" : "span.tag", {}, describeStanding(view, match));
    return el(
      "li",
      {},
      gameLink(view, detailsOf(view, match), tag),
      wasHidden ? iconButton("eye", "Unhide", toggle) : iconButton("close", "Hide", toggle),
    );
  }

  await refresh();
  lookout.addEventListener("change", refresh, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  return element;
}

async function firstTables(api, wanted, showsHidden) {
  const found = { tables: [], hasMore: false, hasHidden: false };
  for await (const table of myTables(api)) {
    if (!showsHidden && isHidden(table.view)) found.hasHidden = true;
    else if (found.tables.length < wanted) found.tables.push(table);
    else return { ...found, hasMore: true };
  }
  return found;
}

function controlsOf(element) {
  return [...element.querySelectorAll("a, button:not([hidden])")];
}

function detailsOf(view, match) {
  const kinds = [
    view.imported && "Opened record",
    view.you === null && !view.imported && "You host",
    view.forked_at && "Played on from a replay",
    match && `Match to ${match.target_points}`,
  ].filter(Boolean);
  const kind = kinds.length ? kinds : [PRESETS[view.rules.preset] ?? view.rules.preset];
  return [dateOf(new Date(view.updated_at)), ...kind].join(" · ");
}

function dateOf(moment) {
  const now = new Date();
  if (moment.toDateString() === now.toDateString()) return "Today";
  const year = moment.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return moment.toLocaleDateString("en-GB", { day: "numeric", month: "short", year });
}
