"""Advice for players, from `expert`: a hint during a game, and a review after it."""

from workers.coach.hints import hint
from workers.coach.reviews import Review, joined, review

__all__ = ["Review", "hint", "joined", "review"]
