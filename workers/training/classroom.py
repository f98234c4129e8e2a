"""Self-play on two cores: one round's games are played while the last round's are studied."""

import threading
from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np

from workers.bots.engine.brains import LIGHT_EFFORT, new_brain
from workers.bots.engine.records import allocate
from workers.training.learning import Lesson, write_lessons
from workers.training.student import Student
from workers.training.tables import PracticeTable, Setting, fresh_seed

GAMES_A_ROUND = 100
TRUST = 0.6
REUSE = 5
"""How often each lesson is studied."""


class Classroom:
    """Compiled code releases the GIL. Nothing depends on which thread does what, or when."""

    def __init__(self, weights: Any, network: Any, pool: Executor, rng: np.random.Generator):
        self.student = Student(network, rng)
        self._brain = new_brain(weights, network)
        self._brain["effort"], self._brain["foresight"] = LIGHT_EFFORT, 0
        self._pool, self._rng, self._thread = pool, rng, threading.local()
        self._new_lessons = 0

    def hold_round(self, settings: Sequence[Setting], rate: float) -> None:
        self._brain["network"] = self.student.steady
        seeds = [fresh_seed(self._rng) for _ in range(GAMES_A_ROUND)]
        in_turn = [settings[game % len(settings)] for game in range(GAMES_A_ROUND)]
        studying = self._pool.submit(self.student.study, REUSE * self._new_lessons, rate)
        games = list(self._pool.map(self._lessons_of_game, in_turn, seeds))
        studying.result()
        for lessons in games:
            self.student.remember(lessons)
        self._new_lessons = sum(map(len, games))

    def _lessons_of_game(self, setting: Setting, seed: int) -> Any:
        if not hasattr(self._thread, "table"):
            self._thread.table = PracticeTable(*setting)
        table = self._thread.table
        table.set_up(*setting)
        table.game["table"]["knows_opening"] = seed % 8 > 0  # A posted position may not say.
        table.play(self._brain, [0] * table.seat_count, seed, tries_rivals=True)
        lessons = allocate(Lesson, int(table.diary["count"][0]))
        return lessons[: write_lessons(table.diary, TRUST, lessons)]
