"""`hard` and `expert`: each searches its whole turn, and makes the first move of the best line.

The engine is imported on first use, so that a process with no need of it never loads numba.
"""

import time
from collections.abc import Callable
from functools import cache
from random import Random
from typing import TYPE_CHECKING

from domain.game.views import View
from domain.moves import Move

if TYPE_CHECKING:
    from workers.bots.engine.lines import Line

CPU_SECONDS = 0.25
"""The search's own caps keep it far below this, so an overrun means that something is wrong."""


def choose_hard(view: View, rng: Random) -> Move:
    return _first_move(_searches()["hard"], view)


def choose_expert(view: View, rng: Random) -> Move:
    return _first_move(_searches()["expert"], view)


def warm_up(announce: Callable[[str], object] = lambda _: None) -> None:
    """Load the compiled search and its weights. If it must be compiled first, announce that."""
    from workers.bots.notice import announcing

    with announcing(announce):
        _searches()


@cache
def _searches() -> dict[str, Callable[[View], "Line"]]:
    from workers.bots.engine import lines

    lines.warm_up()
    return {"hard": lines.hard_line, "expert": lines.expert_line}


def _first_move(search: Callable[[View], "Line"], view: View) -> Move:
    started = time.thread_time()
    line = search(view)
    if time.thread_time() - started > CPU_SECONDS:
        raise TimeoutError(f"The search took more than {CPU_SECONDS} s of CPU.")
    return line.moves[0]
