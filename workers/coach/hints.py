"""The best line for this turn, judged on the seat's view alone."""

from typing import TypedDict

from domain.game.views import View
from workers.coach.advice import judged_lines
from workers.coach.reasons import why_advised


class Hint(TypedDict):
    moves: list[str]
    reason: str


def hint(view: View) -> Hint:
    """The moves stop where the seat would learn something new, or where its turn ends."""
    advised, *rivals = (line.outcome for line in judged_lines(view))
    moves = [move.notation for move in advised.moves]
    return {"moves": moves, "reason": why_advised(advised, rivals)}
