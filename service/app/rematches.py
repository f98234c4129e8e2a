"""Rematches, of a game or of a match. Each has one, whoever asks first."""

from typing import TypedDict

from domain.callers import Caller
from domain.game import sequels
from domain.game.access import member_of
from domain.game.state import Game
from domain.game.views import View, view
from domain.match import sequels as match_sequels
from domain.match.views import MatchView, match_view
from domain.refusals import NotFoundError
from service.app.games.creation import start_game
from service.app.matches.handlers import start_match
from service.app.matches.process_manager import advance_match
from service.app.matches.queries import look_at_match
from service.backend import Backend


class Rematch(TypedDict):
    id: str
    seat: int | None
    game: View


def offer_rematch(backend: Backend, game_id: str, caller: Caller) -> Rematch:
    game = backend.games.load(game_id)
    return _shown(start_game(backend, sequels.rematch(game, caller)), member_of(game, caller))


def find_rematch(backend: Backend, game_id: str, caller: Caller, wait: float) -> Rematch:
    game = backend.games.load(game_id)
    seat = member_of(game, caller)
    return _shown(_await_game(backend, sequels.rematch_id(game.setup), wait), seat)


def offer_match_rematch(backend: Backend, match_id: str, caller: Caller) -> MatchView:
    match, latest = advance_match(backend, match_id)
    rematch, first_game = start_match(backend, *match_sequels.rematch(match, latest, caller))
    return match_view(rematch, first_game, member_of(latest, caller))


def find_match_rematch(backend: Backend, match_id: str, caller: Caller, wait: float) -> MatchView:
    rematch, _ = match_sequels.rematch(*advance_match(backend, match_id), caller)
    _await_game(backend, rematch.first_game_id, wait)
    return look_at_match(backend, rematch.id, caller)


def _await_game(backend: Backend, game_id: str, wait: float) -> Game:
    channels = [backend.games.key(game_id)]
    if game := backend.subscriptions.poll(
        channels, lambda: backend.games.find(game_id), bool, wait
    ):
        return game
    raise NotFoundError("Nobody has asked for a rematch yet.")


def _shown(game: Game, seat: int | None) -> Rematch:
    return {"id": game.setup.id, "seat": seat, "game": view(game, seat)}
