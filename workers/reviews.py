"""Reviewing a finished game in the background."""

import logging

from redis import RedisError

from service import coaching
from service.backend import Backend
from workers import coach

log = logging.getLogger(__name__)


def review_game(backend: Backend, game_id: str) -> None:
    if not coaching.is_review_pending(backend, game_id):
        return
    try:
        review = coach.review(backend.games.events(game_id))
    except RedisError:
        raise
    except Exception:
        log.exception("The review of game %s failed", game_id)
        coaching.store_failed_review(backend, game_id)
    else:
        coaching.store_review(backend, game_id, review)
