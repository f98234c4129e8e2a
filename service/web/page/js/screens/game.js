// A game's link leads here, whatever state the game is in and whoever follows it.

import { remember, secretsFor } from "../game/saved.js";
import { redirect, rewrite } from "../lib/address.js";
import { LiveGame } from "../play/live.js";
import { lobby } from "../play/lobby.js";
import { messageScreen } from "./message.js";

export async function gameScreen(context) {
  const { api, id, query } = context;
  const outside = await api.game(id);
  const secrets = secretsFor(outside);
  const from = Number(query.get("from")) || null;
  rewrite(`/game/${id}`);
  if (outside.status === "cancelled")
    return messageScreen("Cancelled", "The host cancelled this game.");
  if (outside.imported) return redirect(`/replay/${id}`);
  if (secrets.token && !outside.result) remember(outside);

  const view = await api.game(id, { token: secrets.token, at: from });
  if (view.status === "waiting") return lobby(context, view, secrets);
  const game = new LiveGame(context, view, secrets);
  game.run().catch(context.fail);
  return game.element;
}
