"""Reviewing a finished game a few turns at a time, so that no live game waits behind it."""

import logging
import time
from collections.abc import Iterator, Sequence

from domain.game.effects import TurnBegan
from domain.game.events import Event
from domain.game.evolve import replay
from service.app import reviews
from service.backend import Backend
from service.connections.errors import StoreError
from workers import coach

log = logging.getLogger(__name__)

STRETCH_SECONDS = 0.025


def review_game(backend: Backend, game_id: str) -> None:
    """Carry on from wherever the stored review has got to."""
    if (so_far := reviews.pending_review(backend, game_id)) is None:
        return
    try:
        further, is_done = _one_stretch(backend, game_id, so_far)
    except StoreError:
        raise
    except Exception:
        log.exception("The review of game %s failed", game_id)
        reviews.store_failure(backend, game_id)
    else:
        reviews.store_progress(backend, game_id, further, is_done=is_done)


def _one_stretch(backend: Backend, game_id: str, review: coach.Review) -> tuple[coach.Review, bool]:
    after = review["chances"][-1]["version"] if review["chances"] else 0
    game = backend.games.load_at(game_id, after) if after else None
    turns = _turns(backend.games.events(game_id, after))
    stop_at = time.monotonic() + STRETCH_SECONDS
    for turn in turns:
        review, game = coach.joined(review, coach.review(turn, game)), replay(turn, game)
        if time.monotonic() > stop_at:
            break
    return review, game is not None and game.is_over


def _turns(events: Sequence[Event]) -> Iterator[Sequence[Event]]:
    start = 0
    for end, event in enumerate(events, start=1):
        if end == len(events) or any(isinstance(effect, TurnBegan) for effect in event.effects):
            yield events[start:end]
            start = end
