"""Advice for players, from `expert`: a hint, the analysis of a position, and a game's review."""

from workers.coach.analysis import analyse
from workers.coach.hints import hint
from workers.coach.reviews import Review, TurnCost, review, turn_costs

__all__ = ["Review", "TurnCost", "analyse", "hint", "review", "turn_costs"]
