"""Listing the games that their hosts made public."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypedDict

from domain.game import Game, Status
from domain.views import View, view
from service.backend import Backend
from service.errors import NotFoundError, UnreadableStreamError
from service.store.games import public_index
from service.store.listing import Listed, highest

CURSOR_PATTERN = r"^[0-9]{1,15}-[0-9a-f]{24}$"


class GamePage(TypedDict):
    games: list[View]
    next_cursor: str | None


def list_games(
    backend: Backend, limit: int, status: str | None = None, cursor: str | None = None
) -> GamePage:
    """Newest first. A cursor is a place in time, so games that come and go shift no page."""
    statuses = [Status(status)] if status else list(Status)
    score, _, last_id = (cursor or "").partition("-")
    below = Listed(int(score), last_id) if cursor else None
    found = highest(backend.redis, map(public_index, statuses), limit + 1, below)
    page = found[:limit]
    games = readable_games(backend, page)
    return {
        "games": [view(game, None) for game in games if game.status in statuses],
        "next_cursor": f"{page[-1].score}-{page[-1].id}" if len(found) > limit else None,
    }


def readable_games(backend: Backend, listed: Iterable[Listed]) -> Iterator[Game]:
    """One damaged or deleted game must not spoil a list of others."""
    for _, game_id in listed:
        with suppress(NotFoundError, UnreadableStreamError):
            yield backend.games.load(game_id)
