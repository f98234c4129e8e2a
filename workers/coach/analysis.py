"""The best line in a position and its rivals, each with its chance and its reason."""

from typing import TypedDict

from domain.game.positions import game_as_seen
from domain.game.views import View
from workers.coach.advice import judged_lines, really_different
from workers.coach.odds import chances_in_play
from workers.coach.reasons import explain

LINES = 5
DIGITS = 3


class AnalysedLine(TypedDict):
    moves: list[str]
    chance: float
    reason: str


class Analysis(TypedDict):
    lines: list[AnalysedLine]


def analyse(view: View) -> Analysis:
    lines, game = judged_lines(view), game_as_seen(view)
    assert game.turn
    analysed: list[AnalysedLine] = []
    for outcome, score in really_different(lines, LINES):
        chance = chances_in_play(game, score)[game.turn.seat]
        moves = [move.notation for move in outcome.moves]
        reason = explain(view, outcome.moves)
        analysed.append({"moves": moves, "chance": round(chance, DIGITS), "reason": reason})
    return {"lines": analysed}
