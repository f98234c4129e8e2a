"""Reviewing a finished game a few turns at a time, so that no live game waits behind it."""

import logging
import time
from collections.abc import Iterator, Sequence
from functools import reduce

from cachetools import LRUCache

from domain.game.effects import TurnBegan
from domain.game.events import Event
from domain.game.evolve import replay
from domain.game.state import Game
from service.app import reviews
from service.backend import Backend
from service.connections.errors import StoreError
from workers import coach

log = logging.getLogger(__name__)

STRETCH_SECONDS = 0.01
_PAGE = 25

_paused = LRUCache[str, Game](64)
"""Where this process left each game, so that a stretch need not replay it from its start."""


def review_game(backend: Backend, game_id: str) -> None:
    """Add a part to the review, and put the parts together after the last."""
    if not reviews.is_pending(backend, game_id):
        return
    try:
        _one_stretch(backend, game_id)
    except StoreError:
        raise
    except Exception:
        log.exception("The review of game %s failed", game_id)
        reviews.store_failure(backend, game_id)


def _one_stretch(backend: Backend, game_id: str) -> None:
    count, last = backend.reviews.last_part(game_id)
    after = last["version"] if last else 0
    game = _resume(backend, game_id, after)
    part: coach.Review = {"chances": [], "costliest_turns": []}
    stop_at = time.monotonic() + STRETCH_SECONDS
    for turn in _turns(backend, game_id, after):
        part, game = coach.joined(part, coach.review(turn, game)), replay(turn, game)
        if time.monotonic() > stop_at:
            break
    if game is None or game.version == after:
        return  # It has been deleted.
    if not game.is_over:
        _paused[game_id] = game
        if backend.reviews.add_part(game_id, count, {**part, "version": game.version}):
            backend.jobs.in_background("review_game", game_id)
    elif len(earlier := backend.reviews.parts(game_id)) == count:
        reviews.store_review(backend, game_id, reduce(coach.joined, [*earlier, part]))


def _resume(backend: Backend, game_id: str, version: int) -> Game | None:
    game = _paused.pop(game_id, None)
    if game and game.version <= version:
        return replay(backend.games.events(game_id, game.version, until=version), game)
    return backend.games.load_at(game_id, version) if version else None


def _turns(backend: Backend, game_id: str, after: int) -> Iterator[Sequence[Event]]:
    turn = []
    while events := backend.games.events(game_id, after, until=after + _PAGE):
        after += len(events)
        for event in events:
            turn.append(event)
            if any(isinstance(effect, TurnBegan) for effect in event.effects):
                yield turn
                turn = []
    if turn:
        yield turn
