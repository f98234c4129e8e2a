"""A game before its deal: joining it, filling it with bots, and cancelling it."""

from typing import TypedDict

from domain.commands import Cancel, Join
from domain.decide import check_not_over
from domain.events import Event, Joined
from domain.evolve import evolve
from domain.game import Game, Status
from domain.seating import Player
from domain.views import View, view
from service.backend import Backend
from service.callers import Caller, check_host
from service.games.commands import decide_now, summon_worker
from service.tokens import Mint, hash_token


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

    def decide(game: Game) -> list[Event]:
        return [] if player in game.players else [decide_now(game, Join(player, seat))]

    game = backend.games.update(game_id, decide)
    summon_worker(backend, game)
    joins = backend.games.events(game_id, after=1, until=1 + len(game.seats))
    joined = next(event for event in joins if isinstance(event, Joined) and event.player == player)
    then = backend.games.load_at(game_id, joined.version)
    return {"seat": joined.seat, "token": token, "game": view(then, joined.seat)}


def fill(backend: Backend, game_id: str, caller: Caller, bot: str) -> View:
    """Seat a bot in every open seat, in one append."""

    def decide(game: Game) -> list[Event]:
        check_host(game, caller)
        check_not_over(game)
        events = []
        while game.open_seats:
            events.append(decide_now(game, Join(Player(bot, bot))))
            game = evolve(game, events[-1])
        return events

    game = backend.games.update(game_id, decide)
    summon_worker(backend, game)
    return view(game, None)


def cancel(backend: Backend, game_id: str, caller: Caller) -> View:
    def decide(game: Game) -> list[Event]:
        check_host(game, caller)
        return [] if game.status is Status.CANCELLED else [decide_now(game, Cancel())]

    return view(backend.games.update(game_id, decide), None)
