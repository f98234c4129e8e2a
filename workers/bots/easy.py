"""A beginner: it plays the cards it notices, plans nothing, and discards without much care."""

from random import Random

from domain.game.views import View
from domain.moves import HAND, PASS, Discard, Move, Play
from workers.bots.seat_options import SeatOptions

CHANCE_TO_CHECK_DISCARDS = 0.6


def choose(view: View, rng: Random) -> Move:
    position = SeatOptions(view)
    if from_stock := position.plays_from(*position.stock_tops):
        return rng.choice(from_stock)
    if noticed := _noticed_plays(position, rng):
        return rng.choice([play for play in noticed if not position.is_wild(play)] or noticed)
    return _end_turn(position, rng)


def _noticed_plays(position: SeatOptions, rng: Random) -> list[Play]:
    """Its eyes are on its hand, so it often overlooks a card on a discard pile."""
    looks_around = position.must_play or not position.hand
    if looks_around or rng.random() < CHANCE_TO_CHECK_DISCARDS:
        return position.plays
    return position.plays_from(*position.hand_sources)


def _end_turn(position: SeatOptions, rng: Random) -> Move:
    """Any card goes: onto its twin, else onto an empty pile, else anywhere."""
    if not position.hand:
        return PASS
    card = rng.choice(position.hand)
    piles = dict(enumerate(position.discards))
    twins = [number for number, pile in piles.items() if pile and pile[-1] == card]
    empty = [number for number, pile in piles.items() if not pile]
    return Discard(HAND[card], rng.choice(twins or empty or list(piles)))
