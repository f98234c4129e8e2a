"""Reviews of finished games. A worker builds one up in stretches."""

from collections.abc import Mapping
from typing import Any

from domain.refusals import InvalidInputError, NotFoundError
from service.app.games.queries import finished_game
from service.backend import Backend

MOST_MOVES = 2500
_EMPTY: dict[str, Any] = {"chances": [], "costliest_turns": []}


def request_review(backend: Backend, game_id: str) -> Any:
    if finished_game(backend, game_id).move_count > MOST_MOVES:
        raise InvalidInputError("id", f"Only a game of up to {MOST_MOVES} moves can be reviewed.")
    backend.reviews.start(game_id, {"status": "pending", **_EMPTY})
    return get_review(backend, game_id, wait=0)


def get_review(backend: Backend, game_id: str, wait: float) -> Any:
    """Asking after a review that is pending also queues it again, if its job seems lost."""
    finished_game(backend, game_id)

    def read() -> Any:
        review = backend.reviews.find(game_id)
        if review is None:
            raise NotFoundError("Nobody has asked for a review of this game. POST to ask for one.")
        if review["status"] != "pending":
            return review
        _queue(backend, game_id, unless_queued=True)
        return review | _EMPTY

    channels = [backend.reviews.key(game_id)]
    return backend.subscriptions.poll(
        channels, read, lambda review: review["status"] != "pending", wait
    )


def pending_review(backend: Backend, game_id: str) -> Any:
    """What has been made of it so far, or None if no more is wanted."""
    review = backend.reviews.find(game_id)
    return review if review and review.pop("status") == "pending" else None


def store_progress(
    backend: Backend, game_id: str, review: Mapping[str, object], *, is_done: bool
) -> None:
    backend.reviews.replace(game_id, {"status": "done" if is_done else "pending", **review})
    if not is_done:
        _queue(backend, game_id, unless_queued=False)


def store_failure(backend: Backend, game_id: str) -> None:
    backend.reviews.replace(game_id, {"status": "failed", **_EMPTY})


def _queue(backend: Backend, game_id: str, *, unless_queued: bool) -> None:
    if backend.reviews.mark_queued(game_id, unless_queued=unless_queued):
        backend.jobs.in_background("review_game", game_id)
