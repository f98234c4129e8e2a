"""Records straight from Redis, for an operator: the API lists only public games."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from domain.game.effects import GameEnded
from service.app.games.records import record_from
from service.backend import Backend
from service.errors import UnreadableStreamError
from skipbo.server.store_access import open_backend


class Store:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def ids(self) -> Iterator[str]:
        """Of every game, finished or not."""
        return self._backend.games.ids()

    def record(self, id: str) -> dict[str, Any] | None:
        """None unless the game is there and has finished. Raises UnreadableStreamError."""
        # Not through `load`, whose cache would fill with games that are read only once.
        events = self._backend.games.events(id)
        if not events or not any(isinstance(effect, GameEnded) for effect in events[-1].effects):
            return None
        try:
            return record_from(self._backend, events)
        except (LookupError, TypeError, ValueError):
            raise UnreadableStreamError(f"The stored game {id} is damaged.") from None


@contextmanager
def open_store(redis_url: str) -> Iterator[Store]:
    with open_backend(redis_url) as backend:
        yield Store(backend)
