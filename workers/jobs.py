"""The functions that RQ calls. Queued jobs name them by path, so they keep their names."""

from contextvars import ContextVar

from service.backend import Backend
from workers import turns

current_backend: ContextVar[Backend] = ContextVar("current_backend")


def tend_game(game_id: str) -> None:
    turns.tend_game(current_backend.get(), game_id)
