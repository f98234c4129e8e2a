"""Rematches. A game has at most one, whose id follows from its own, so racing calls agree."""

from typing import TypedDict

from domain.game import Game, Status
from domain.refusals import GameNotFinishedError
from domain.seating import Setup
from domain.views import View, view
from service.backend import Backend
from service.callers import Caller, member_of
from service.errors import ForbiddenError, NotFoundError
from service.games.creating import deal_again, start_game
from service.tokens import Mint


class Rematch(TypedDict):
    id: str
    seat: int | None
    game: View


def offer_rematch(backend: Backend, game_id: str, caller: Caller) -> Rematch:
    game = backend.games.load(game_id)
    seat = member_of(game, caller)
    if game.setup.imported:
        raise ForbiddenError("An imported game has nobody at its table. Fork it instead.")
    if game.setup.match_id or game.setup.arena_id:
        raise ForbiddenError("This game is one of a series, which deals its own next game.")
    if game.status is not Status.FINISHED:
        raise GameNotFinishedError("Only a game that has finished can have a rematch.")
    new_id = sequel_id(game.setup, "rematch")
    dealt = deal_again(game, new_id, seed=None, match_id=None)
    return _rematch(start_game(backend, new_id, [dealt]), seat)


def find_rematch(backend: Backend, game_id: str, caller: Caller, wait: float) -> Rematch:
    game = backend.games.load(game_id)
    seat = member_of(game, caller)
    new_id = sequel_id(game.setup, "rematch")
    channels = [backend.games.key(new_id)]
    found = backend.wakeups.poll(channels, lambda: backend.games.find(new_id), bool, wait)
    if found is None:
        raise NotFoundError("Nobody has asked for a rematch yet.")
    return _rematch(found, seat)


def sequel_id(setup: Setup, purpose: str) -> str:
    """An id that follows from a game, and that nobody can work out from what is served."""
    return Mint(f"{setup.id}:{setup.host_hash}").id(purpose)


def _rematch(game: Game, seat: int | None) -> Rematch:
    return {"id": game.setup.id, "seat": seat, "game": view(game, seat)}
