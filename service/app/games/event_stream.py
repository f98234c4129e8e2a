"""Following a game for as long as it lasts."""

from collections.abc import Iterator
from contextlib import suppress

from domain.game.redaction import Shown
from domain.refusals import NotFoundError
from service.app.games.queries import events_after
from service.backend import Backend
from service.connections.errors import StoreError
from service.errors import UnreadableStreamError

HEARTBEAT_SECONDS = 10.0
_RETRY_SECONDS = 1.0
_BATCH = 200


def stream_events(
    backend: Backend, game_id: str, viewer: int | None, after: int
) -> Iterator[list[Shown]]:
    """Batches of events until the game's last. An empty batch is a heartbeat.

    It rides out an outage of Redis, since a browser that is answered 503 never reconnects.
    """
    gone = suppress(NotFoundError, UnreadableStreamError)
    with gone, backend.subscriptions.watch(backend.games.key(game_id)) as bell:
        while True:
            bell.clear()
            try:
                game = backend.games.load(game_id)
                batch = events_after(backend, game, viewer, after, _BATCH)
            except StoreError:
                yield []
                bell.wait(_RETRY_SECONDS)
                continue
            if batch:
                after = batch[-1]["version"]
                yield batch
            if after < game.version:
                continue
            if game.is_over:
                return
            while not bell.wait(HEARTBEAT_SECONDS):
                yield []
