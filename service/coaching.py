"""Asking the workers' bots for a move, a hint or a review."""

from collections.abc import Mapping
from typing import Any

import orjson

from domain.decide import check_turn
from domain.positions import Position, checked_view
from domain.views import view
from service.backend import Backend
from service.bots import BOTS
from service.callers import Caller, seat_of
from service.errors import BotsUnavailableError, ForbiddenError, NotFoundError
from service.games.keeping import finished_game
from service.store.keys import key_of

REVIEW_KEPT_SECONDS = 7 * 24 * 60 * 60
_REVIEW_LOST_SECONDS = 20
_PENDING = {"status": "pending", "chances": [], "costliest_turns": []}


def bot_move(backend: Backend, bot: str, position: Position) -> Any:
    if bot.lower() not in BOTS:
        raise NotFoundError(f"There is no such bot. The bots are {', '.join(BOTS)}.")
    return {"move": _ask(backend, "choose_move", bot.lower(), checked_view(position))}


def hint(backend: Backend, game_id: str, caller: Caller) -> Any:
    """The worker gets the seat's view and nothing else, so a hint can reveal no hidden card."""
    game = backend.games.load(game_id)
    seat = seat_of(game, caller)
    if not game.setup.hints:
        raise ForbiddenError("This game is played without hints.")
    check_turn(game, seat)
    return {"version": game.version, **_ask(backend, "give_hint", view(game, seat))}


def request_review(backend: Backend, game_id: str) -> Any:
    finished_game(backend, game_id)
    backend.redis.set(review_key(game_id), orjson.dumps(_PENDING), nx=True, ex=REVIEW_KEPT_SECONDS)
    return get_review(backend, game_id, wait=0)


def get_review(backend: Backend, game_id: str, wait: float) -> Any:
    """Asking after a review that is pending also queues it again, if its job seems lost."""
    finished_game(backend, game_id)
    key = review_key(game_id)

    def read() -> Any:
        stored = backend.redis.get(key)
        if stored is None:
            raise NotFoundError("Nobody has asked for a review of this game. POST to ask for one.")
        review = orjson.loads(stored)
        if review == _PENDING and backend.redis.set(
            f"{key}:job", 1, nx=True, ex=_REVIEW_LOST_SECONDS
        ):
            backend.jobs.in_background("review_game", game_id)
        return review

    return backend.wakeups.poll([key], read, lambda review: review != _PENDING, wait)


def store_review(backend: Backend, game_id: str, review: Mapping[str, object]) -> None:
    _replace_pending(backend, game_id, {"status": "done", **review}, REVIEW_KEPT_SECONDS)


def store_failed_review(backend: Backend, game_id: str) -> None:
    """It is kept only briefly, so that it can be asked for again."""
    _replace_pending(backend, game_id, _PENDING | {"status": "failed"}, _REVIEW_LOST_SECONDS)


def is_review_pending(backend: Backend, game_id: str) -> bool:
    return backend.redis.get(review_key(game_id)) == orjson.dumps(_PENDING).decode()


def review_key(game_id: str) -> str:
    return key_of("review", game_id)


def _replace_pending(backend: Backend, game_id: str, review: object, seconds: int) -> None:
    backend.redis.set(review_key(game_id), orjson.dumps(review), xx=True, ex=seconds)
    backend.redis.publish(review_key(game_id), "")


def _ask(backend: Backend, job: str, *arguments: object) -> Any:
    if backend.worker_presence.since() is None:
        raise BotsUnavailableError("No worker is running, so the bots cannot answer.")
    return backend.jobs.ask(job, *arguments)
