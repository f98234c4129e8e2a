"""Reviews of finished games. A worker builds one up in stretches, and it is kept for a week."""

from collections.abc import Mapping
from typing import Any

import orjson

from domain.refusals import InvalidInputError
from service.backend import Backend
from service.errors import NotFoundError
from service.games.keeping import finished_game
from service.store.keys import key_of

MOST_MOVES = 2500
_KEPT_SECONDS = 7 * 24 * 60 * 60
_LOST_SECONDS = 20
_EMPTY: dict[str, Any] = {"chances": [], "costliest_turns": []}


def request_review(backend: Backend, game_id: str) -> Any:
    if finished_game(backend, game_id).move_count > MOST_MOVES:
        raise InvalidInputError("id", f"Only a game of up to {MOST_MOVES} moves can be reviewed.")
    pending = orjson.dumps({"status": "pending", **_EMPTY})
    backend.redis.set(review_key(game_id), pending, nx=True, ex=_KEPT_SECONDS)
    return get_review(backend, game_id, wait=0)


def get_review(backend: Backend, game_id: str, wait: float) -> Any:
    """Asking after a review that is pending also queues it again, if its job seems lost."""
    finished_game(backend, game_id)

    def read() -> Any:
        review = _stored(backend, game_id)
        if review is None:
            raise NotFoundError("Nobody has asked for a review of this game. POST to ask for one.")
        if review["status"] != "pending":
            return review
        _queue(backend, game_id, unless_queued=True)
        return review | _EMPTY

    channels = [review_key(game_id)]
    return backend.wakeups.poll(channels, read, lambda review: review["status"] != "pending", wait)


def pending_review(backend: Backend, game_id: str) -> Any:
    """What has been made of it so far, or None if no more is wanted."""
    review = _stored(backend, game_id)
    return review if review and review.pop("status") == "pending" else None


def store_progress(
    backend: Backend, game_id: str, review: Mapping[str, object], *, is_done: bool
) -> None:
    _store(backend, game_id, {"status": "done" if is_done else "pending", **review}, _KEPT_SECONDS)
    if not is_done:
        _queue(backend, game_id, unless_queued=False)


def store_failure(backend: Backend, game_id: str) -> None:
    """It is kept only briefly, so that it can be asked for again."""
    _store(backend, game_id, {"status": "failed", **_EMPTY}, _LOST_SECONDS)


def review_key(game_id: str) -> str:
    return key_of("review", game_id)


def _stored(backend: Backend, game_id: str) -> Any:
    return orjson.loads(backend.redis.get(review_key(game_id)) or "null")


def _store(backend: Backend, game_id: str, review: Mapping[str, object], seconds: int) -> None:
    backend.redis.set(review_key(game_id), orjson.dumps(review), xx=True, ex=seconds)
    if review["status"] != "pending":
        backend.redis.publish(review_key(game_id), "")


def _queue(backend: Backend, game_id: str, *, unless_queued: bool) -> None:
    if backend.redis.set(f"{review_key(game_id)}:job", 1, nx=unless_queued, ex=_LOST_SECONDS):
        backend.jobs.in_background("review_game", game_id)
