"""The best line for this turn, judged on the seat's view alone."""

from typing import TypedDict

from domain.game.views import View
from workers.bots.engine.lines import expert_line
from workers.coach.reasons import explain


class Hint(TypedDict):
    moves: list[str]
    reason: str


def hint(view: View) -> Hint:
    """The moves stop where the seat would learn something new, or where its turn ends."""
    if not view["legal_moves"]:
        raise ValueError("This view has no legal moves: it is not the view of the seat in turn.")
    moves = expert_line(view).moves
    return {"moves": [move.notation for move in moves], "reason": explain(view, moves)}
