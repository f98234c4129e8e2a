"""The yardstick: it plays whatever it can. Other bots are measured by it, so it never changes."""

from random import Random

from domain.cards import Card
from domain.game.views import View
from domain.moves import HAND, PARTNER_PLACES, PASS, Discard, Move, Play
from workers.bots.seat_options import SeatOptions, rank


def choose(view: View, rng: Random) -> Move:
    position = SeatOptions(view)
    return first_play(position) or _end_turn(position)


def first_play(position: SeatOptions) -> Play | None:
    """A stock card; else a ranked card from its piles or hand; else a wild on the tallest pile."""
    if from_stock := position.plays_from(*position.stock_tops):
        return from_stock[0]
    own_piles = [source for source in position.piles if source.place not in PARTNER_PLACES]
    plays = position.plays_from(*own_piles, *position.hand_sources)
    if ranked := [play for play in plays if not position.is_wild(play)]:
        return ranked[0]
    if plays:
        return max(plays, key=lambda play: position.heights[play.pile])
    # It takes a partner's discard only when the rules leave it no other move.
    return position.plays[0] if position.must_play else None


def _end_turn(position: SeatOptions) -> Move:
    if not position.hand:
        return PASS
    card = max(position.hand, key=rank)
    return Discard(HAND[card], _discard_pile(position, card))


def _discard_pile(position: SeatOptions, card: Card) -> int:
    def preference(number: int) -> tuple[int, int]:
        pile = position.discards[number]
        if not pile:
            return 1, 0
        if pile[-1] == card:
            return 0, 0
        if rank(pile[-1]) > rank(card):
            return 2, rank(pile[-1])
        return 3, len(pile)

    return min(range(len(position.discards)), key=preference)
