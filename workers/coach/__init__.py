"""Advice for players, from `expert`: a hint during a game, and a review after it."""

from workers.coach.hints import hint
from workers.coach.reviews import Review, TurnCost, joined, review, turn_costs

__all__ = ["Review", "TurnCost", "hint", "joined", "review", "turn_costs"]
