"""Listing the games that their hosts made public."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypedDict

from domain.game.state import Game, Status
from domain.game.views import View, view
from domain.refusals import NotFoundError
from service.backend import Backend
from service.errors import UnreadableStreamError
from service.store.projections.games import public_index
from service.store.projections.indexes import Listed


class GamePage(TypedDict):
    games: list[View]
    next_cursor: str | None


def list_games(
    backend: Backend, limit: int, status: str | None = None, cursor: str | None = None
) -> GamePage:
    """Newest first."""
    statuses = [Status(status)] if status else list(Status)
    listed, next_cursor = backend.indexes.page(map(public_index, statuses), limit, cursor)
    games = readable_games(backend, listed)
    return {
        "games": [view(game, None) for game in games if game.status in statuses],
        "next_cursor": next_cursor,
    }


def readable_games(backend: Backend, listed: Iterable[Listed]) -> Iterator[Game]:
    """One damaged or deleted game must not spoil a list of others."""
    for _, game_id in listed:
        with suppress(NotFoundError, UnreadableStreamError):
            yield backend.games.load(game_id)
