"""What follows a game at the same table: a rematch, or a match's next game.

A sequel's id follows from the game before it, so that racing or repeated requests agree.
"""

from dataclasses import replace

from domain.callers import Caller
from domain.game.access import check_member
from domain.game.commands import Create
from domain.game.setup import Setup
from domain.game.state import Game, Status
from domain.ids import Mint
from domain.refusals import ForbiddenError, GameNotFinishedError
from domain.seeds import next_seed


def rematch(game: Game, by: Caller) -> Create:
    check_member(game, by)
    if game.setup.imported:
        raise ForbiddenError("An imported game has nobody at its table. Fork it instead.")
    if game.setup.match_id or game.setup.arena_id:
        raise ForbiddenError("This game is one of a series, which deals its own next game.")
    if game.status is not Status.FINISHED:
        raise GameNotFinishedError("Only a game that has finished can have a rematch.")
    return _deal_again(game, rematch_id(game.setup), seed=None, match_id=None)


def next_in_match(game: Game) -> Create:
    setup = game.setup
    return _deal_again(game, next_game_id(setup), next_seed(setup.seed), setup.match_id)


def first_in_rematch(game: Game) -> Create:
    """`game` is the one that ended a match."""
    id = _sequel_id(game.setup, "rematch game")
    return _deal_again(game, id, seed=None, match_id=rematch_id(game.setup))


def rematch_id(setup: Setup) -> str:
    """Of a game; or of a match, if this is its last game."""
    return _sequel_id(setup, "rematch")


def next_game_id(setup: Setup) -> str:
    return _sequel_id(setup, "next game")


def _sequel_id(setup: Setup, purpose: str) -> str:
    """Nobody can work it out from what is served."""
    return Mint(f"{setup.id}:{setup.host_hash}").id(purpose)


def _deal_again(last: Game, id: str, seed: int | None, match_id: str | None) -> Create:
    """The table keeps its tokens, and the next seat starts."""
    rules = replace(last.rules, first_seat=(last.rules.first_seat + 1) % len(last.seats))
    setup = replace(last.setup, id=id, rules=rules, seed=seed, forked_at=None, match_id=match_id)
    return Create(setup, last.players)
