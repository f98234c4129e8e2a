"""A game before its deal: joining it, filling it with bots, and cancelling it."""

from typing import TypedDict

from domain.callers import Caller
from domain.game.commands import Cancel, Fill, Join
from domain.game.events import Joined
from domain.game.setup import Player
from domain.game.views import View, view
from domain.ids import Mint, hash_token
from service.backend import Backend


class TakenSeat(TypedDict):
    seat: int
    token: str
    game: View


def join(
    backend: Backend, game_id: str, mint: Mint, name: str, seat: int | None = None
) -> TakenSeat:
    """With the same mint, a second call finds the first one's seat and gives the same answer."""
    token = mint.token("seat")
    player = Player(name, token_hash=hash_token(token))
    game, events = backend.games.execute(game_id, Join(player, seat))
    if not events:
        before_deal = backend.games.events(game_id, until=game.version - game.move_count)
        joins = (event for event in before_deal if isinstance(event, Joined))
        version = next(joined.version for joined in joins if joined.player == player)
        game = backend.games.load_at(game_id, version)
    seat = game.players.index(player)
    return {"seat": seat, "token": token, "game": view(game, seat)}


def fill(backend: Backend, game_id: str, caller: Caller, bot: str) -> View:
    game, _ = backend.games.execute(game_id, Fill(caller, bot))
    return view(game, None)


def cancel(backend: Backend, game_id: str, caller: Caller) -> View:
    game, _ = backend.games.execute(game_id, Cancel(caller))
    return view(game, None)
