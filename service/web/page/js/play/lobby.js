// A game before its deal: inviting, joining, and waiting for the others.

import { remember } from "../game/saved.js";
import { nameOf, teamOf } from "../game/seating.js";
import { count, describeRules } from "../game/words.js";
import { linkTo, redirect } from "../lib/address.js";
import { el, fill } from "../lib/dom.js";
import { prefer, preference } from "../lib/preferences.js";
import { avatar } from "../ui/avatar.js";
import { button } from "../ui/buttons.js";
import { botOptions, field, form, nameField, select } from "../ui/forms.js";
import { page, panel } from "../ui/frame.js";
import { announce } from "../ui/notices.js";
import { linkField } from "../ui/sharing.js";

const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

export async function lobby(context, view, { token, hostToken }) {
  const { api, fail } = context;
  const seats = panel();
  const guest = { joining: null };
  showSeats(seats, view);
  const element = page(
    token || hostToken ? "Waiting for players" : "You are invited",
    describeRules(view),
    token ? invitation(view) : joinForm(api, view, guest),
    seats,
    !token && hostToken && invitation(view),
    hostToken && hostTools(api, view, hostToken, await api.bots()),
  );
  awaitDeal(context, view, token, seats, guest).catch(fail);
  return element;
}

async function awaitDeal({ api, signal }, view, token, seats, guest) {
  for await (const events of api.follow(view.id, token, view.version)) {
    const joins = events.filter((event) => event.type === "joined");
    const now = await api.game(view.id, { token });
    showSeats(seats, now);
    joins.forEach(({ seat }) => announce(`${nameOf(now, seat)} joined.`));
    if (now.status === "waiting") continue;
    // The deal can be heard of before the answer that holds this guest's token.
    await Promise.allSettled([guest.joining]);
    signal.throwIfAborted();
    return redirect(`/game/${view.id}`, { from: joins.at(-1)?.version });
  }
}

function showSeats(element, view) {
  const open = view.seats.filter((seat) => seat.open).length;
  const row = (seat, number) => {
    const tags = [number === view.you && "You", view.rules.teams && teamOf(view, number)].filter(
      Boolean,
    );
    const name = el(seat.open ? "span.name.quiet" : "bdi.name", {}, nameOf(view, number));
    return el(
      "li.row",
      {},
      avatar(view, number),
      name,
      tags.map((tag) => el("span.tag", {}, tag)),
    );
  };
  fill(
    element,
    el("h2", {}, `${count(open, "seat")} to fill`),
    el("ul.rows", {}, view.seats.map(row)),
  );
}

function invitation(view) {
  const how = el(
    "p",
    {},
    "Anyone with this link can take an open seat. The cards are dealt when the table is full.",
  );
  return panel(
    "Invite your friends",
    how,
    linkField("Invitation link", linkTo(`/game/${view.id}`)),
    THIS_COMPUTER.test(location.hostname) &&
      el("p", {}, "This address works only on this computer. Try it in a private window."),
  );
}

function joinForm(api, view, guest) {
  async function join({ name, seat }) {
    prefer("name", name.trim());
    const { token, game } = await api.join(view.id, name.trim(), seat ? Number(seat) : undefined);
    remember(game, { token });
    redirect(`/game/${view.id}`, { from: game.status === "playing" ? game.version : null });
  }
  const open = view.seats.flatMap((seat, number) => (seat.open ? [number] : []));
  const options = open.map((seat) => [seat, `Seat ${seat + 1}, ${teamOf(view, seat)}`]);
  const choice = view.rules.teams && field("Seat", select("seat", [["", "Any seat"], ...options]));
  const submit = (fields) => (guest.joining = join(fields));
  return panel("Take a seat", form("Join the game", submit, nameField({ required: true }), choice));
}

function hostTools(api, view, hostToken, bots) {
  const level = select("bot", botOptions(bots), preference("level"));
  const start = button("Start now", () => api.fill(view.id, hostToken, level.value));
  const cancel = button("Cancel the game", () => api.cancel(view.id, hostToken));
  return panel(
    "Tired of waiting?",
    el("div.field-row", {}, field("Fill the open seats with", level), start),
    cancel,
  );
}
