"""Deciding whether a game is deleted. That leaves no stream, and so makes no event."""

from dataclasses import dataclass

from domain.callers import Caller
from domain.game.access import check_host
from domain.game.state import Game

_MINUTE_MS = 60_000


@dataclass(frozen=True, slots=True)
class Delete:
    by: Caller


@dataclass(frozen=True, slots=True)
class Expire:
    idle_since: int


def decide_deletion(game: Game, command: Delete | Expire) -> bool:
    """Whether the game goes. Raises a RefusalError if the caller may not ask for that."""
    if isinstance(command, Expire):
        return last_active(game) <= command.idle_since
    check_host(game, command.by)
    return True


def last_active(game: Game) -> int:
    """A running clock counts as activity. It is rounded up, so that few moves touch its index."""
    latest = max(game.updated_at, game.deadline or 0)
    return latest + -latest % _MINUTE_MS
