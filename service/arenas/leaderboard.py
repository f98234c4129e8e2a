"""The leaderboard. It is fitted to totals, so its cost does not grow with the number of arenas."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TypedDict

from service.arenas.arena import Arena, Pairing
from service.arenas.ratings import RatedBot, rate
from service.backend import Backend
from service.bots import BOTS
from service.errors import NotFoundError, UnreadableStreamError
from service.store.arenas import ARENAS
from service.store.keys import key_of


class Leaderboard(TypedDict):
    bots: list[RatedBot]


def leaderboard(backend: Backend, limit: int) -> Leaderboard:
    return {"bots": _rate(frozenset(backend.rated_points.totals().items()))[:limit]}


def leaderboard_is_sound(backend: Backend) -> bool:
    """Whether the totals agree with the arenas' streams. A running arena can be a deal ahead."""
    expected: Counter[Pairing] = Counter()
    for arena in _readable_arenas(backend):
        expected += arena.rated_points
    return backend.rated_points.totals() == expected


def rebuild_leaderboard(backend: Backend) -> None:
    """Count every readable arena's games afresh. Arenas may run meanwhile."""
    backend.rated_points.clear()
    for arena in _readable_arenas(backend):
        backend.rated_points.count(arena)


@lru_cache(maxsize=1)
def _rate(totals: frozenset[tuple[Pairing, int]]) -> list[RatedBot]:
    return rate(dict(totals), BOTS)


def _readable_arenas(backend: Backend) -> Iterator[Arena]:
    for key in set(backend.redis.scan_iter(key_of(ARENAS.name, "?*"), count=1000)):
        with suppress(NotFoundError, UnreadableStreamError):
            yield backend.arenas.load(key.rpartition(":")[2])
