"""The functions that RQ calls. Queued jobs name them by path, so they keep their names."""

from contextvars import ContextVar
from random import Random

from domain.views import View
from service.backend import Backend
from workers import turns
from workers.choosing import choose_safely

current_backend: ContextVar[Backend] = ContextVar("current_backend")


def tend_game(game_id: str) -> None:
    turns.tend_game(current_backend.get(), game_id)


def choose_move(question: str, bot: str, view: View) -> None:
    current_backend.get().jobs.answer(question, choose_safely(bot, view, Random()))
