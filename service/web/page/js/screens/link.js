// Where a link from the person's other device leads. Nothing happens until they agree: a chat's
// preview must not use the link up, and a stranger's link would show the stranger their cards.

import { unless, unlessRefused } from "../api/http.js";
import { dropKey, guests, putFirst } from "../api/keyring.js";
import { redirect } from "../lib/address.js";
import { el } from "../lib/dom.js";
import { prefer, preference } from "../lib/preferences.js";
import { button, linkButton } from "../ui/buttons.js";
import { page, panel } from "../ui/frame.js";
import { messageScreen } from "./message.js";

/** @import { Api, View } from "../api/types.js" */

const SPENT =
  "A link works once, for ten minutes. On your other device, open Settings and choose " +
  "“Continue on another device” for a new one.";

/** @param {{ api: Api, query: URLSearchParams }} context */
export async function linkScreen({ api, query }) {
  const codes = query.get("code")?.split(".") ?? [];
  const game = query.get("game");
  const goOn = () => redirect(game ? `/game/${game}` : "/");
  if (!codes.length) return messageScreen("This link has run out", SPENT);
  if (codes.every(isRedeemed)) return goOn();

  async function accept() {
    const before = guests();
    // The other device's first guest ends up first here too.
    for (const code of codes.toReversed()) await redeem(api, code);
    if (!codes.some(isRedeemed)) return redirect("/link");
    for (const { key, code } of before) {
      if (!codes.includes(code ?? "") && !(await latestGame(api, key))) dropKey(key);
    }
    await takeName(api);
    goOn();
  }
  return page(
    "Continue here",
    null,
    panel(
      "Bring your games to this device?",
      el("p", {}, "You can then play them on either device. Any games that are here stay too."),
      el("p", {}, "Go on only if you made this link. Whoever made it will see your cards."),
      el(
        "div.actions",
        {},
        linkButton("No", "#/"),
        button("Bring my games", accept, { primary: true }),
      ),
    ),
  );
}

/** @param {string} code */
function isRedeemed(code) {
  return guests().some((guest) => guest.code === code);
}

/**
 * @param {Api} api
 * @param {string} code
 */
async function redeem(api, code) {
  const guest = !isRedeemed(code) && (await api.redeem(code).catch(unless("unauthorized")));
  if (guest) putFirst({ ...guest, code });
}

/** @param {Api} api */
async function takeName(api) {
  const view = await latestGame(api, guests()[0].key).catch(unlessRefused);
  if (view && view.you !== null && !preference("name")) prefer("name", view.seats[view.you].name);
}

/**
 * @param {Api} api
 * @param {string} key
 * @returns {Promise<View | undefined>}
 */
async function latestGame(api, key) {
  return (await api.myGames(key, { limit: 1 })).games[0];
}
