"""Games in mid-turn, set out by hand.

Piles are written bottom card first, as in a view. The draw pile is written in the order drawn.
"""

from dataclasses import replace

from domain.cards import RANKS, low_to_high
from domain.game.evolve import evolve
from domain.game.state import BuildingPile, Seat
from testbed.games import new_game


def cards(text):
    return tuple(text.split())


def seat(stock="9 9", hand="", discards=(), face_up=()):
    return Seat(
        stock=cards(stock),
        hand=low_to_high(cards(hand)),
        discards=tuple(map(cards, discards)),
        face_up=tuple(map(cards, face_up)),
    )


def table(*described, seats=2, heights=(), draw="7 " * 30, completed="", **options):
    """A game in the middle of seat 0's turn. Seats and piles that are left out are plain."""
    game = evolve(None, new_game(["greedy"] * max(seats, len(described)), **options))
    rules = game.rules
    heights = _padded(heights, rules.building_piles, 0)
    return game._replace(
        setup=replace(game.setup, seed=None),
        seats=tuple(
            each._replace(
                discards=_padded(each.discards, rules.discard_piles, ()),
                face_up=_padded(each.face_up, rules.face_up_stacks, ()),
            )
            for each in _padded(described, seats, seat())
        ),
        building=tuple(BuildingPile(height, RANKS[:height]) for height in heights),
        turn=game.turn._replace(opening_heights=heights),
        draw=cards(draw)[::-1],
        completed=cards(completed),
    )


def _padded(items, length, filler):
    return (*items, *[filler] * (length - len(items)))
