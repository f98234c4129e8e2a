"""Self-play on two cores: one round's games are played while the last round's are studied."""

import threading
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

import numpy as np

from workers.bots.engine.brains import quick_brain
from workers.bots.engine.records import allocate
from workers.training.learning import Lesson, write_lessons
from workers.training.methods import Method
from workers.training.student import Student
from workers.training.tables import PracticeTable, Setting, fresh_seed

GAMES_A_ROUND = 100


class Classroom:
    """Compiled code releases the GIL. Nothing depends on which thread does what, or when."""

    def __init__(
        self, weights: Any, network: Any, method: Method, pool: Executor, rng: np.random.Generator
    ) -> None:
        self.student = Student(network, method, rng)
        self._weights, self._method = weights, method
        self._rival_weights = np.array(method.rival_weights)
        self._pool, self._rng, self._thread = pool, rng, threading.local()
        self._new_lessons = 0

    def hold_round(self, settings: Sequence[Setting], rate: float) -> None:
        brain = quick_brain(self._weights, self.student.steady)
        seeds = [fresh_seed(self._rng) for _ in range(GAMES_A_ROUND)]
        in_turn = [settings[game % len(settings)] for game in range(GAMES_A_ROUND)]
        studying = self._pool.submit(
            self.student.study, self._method.reuse * self._new_lessons, rate
        )
        games = list(self._pool.map(partial(self._lessons_of_game, brain), in_turn, seeds))
        studying.result()
        for lessons in games:
            self.student.remember(lessons)
        self._new_lessons = sum(map(len, games))

    def _lessons_of_game(self, brain: Any, setting: Setting, seed: int) -> Any:
        if not hasattr(self._thread, "table"):
            self._thread.table = PracticeTable(*setting)
        table, method = self._thread.table, self._method
        table.set_up(*setting)
        table.game["table"]["knows_opening"] = seed % method.one_blind_game_in > 0
        table.game["counts_luck"] = table.game["draws_from_both_ends"] = method.evens_luck
        table.diary["discard_share"] = method.discard_share
        table.play(brain, [0] * table.seat_count, seed, tries_rivals=True)
        lessons = allocate(Lesson, int(table.diary["count"][0]))
        return lessons[: write_lessons(table.diary, method.trust, self._rival_weights, lessons)]
