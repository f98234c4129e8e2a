"""`hard` and `expert`: each searches its whole turn, and makes the first move of the best line.

The engine is imported on first use, so that a process with no need of it never loads numba.
"""

from random import Random

from domain.moves import Move
from domain.views import View


def choose_hard(view: View, rng: Random) -> Move:
    from workers.bots.engine.lines import hard_line

    return hard_line(view).moves[0]


def choose_expert(view: View, rng: Random) -> Move:
    from workers.bots.engine.lines import expert_line

    return expert_line(view).moves[0]
