"""What a line leaves within reach: of the seat itself, and of its opponents."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.cards import RANKS, WILD, Card, Cards, fits
from workers.coach.outcomes import Outcome

MOST_POSITIONS = 300
MOST_WAYS = 6
"""With piles full of wilds, there are millions of ways up a building pile."""

Piles = tuple[Cards, ...]


class Way(NamedTuple):
    """Up one building pile to a stock card."""

    goal: Card
    steps: Cards
    """The ranks that must be played first."""
    missing: Cards
    """Those of them that the seat is not seen to have."""


def own_way(outcome: Outcome) -> Way:
    """Its wilds in hand count as missing, since it would rather keep them."""
    is_covered = outcome.ends_turn and outcome.view["rules"]["face_up_stacks"]  # By the next deal.
    piles = () if is_covered else tuple(outcome.piles.values())
    return _best_way(outcome, list(outcome.before.stock_tops.values()), tuple(outcome.hand), piles)


def opponents_ways(outcome: Outcome) -> Iterator[Way]:
    """For each side that is still playing, in the order of their turns."""
    view = outcome.view
    you, seats = view["you"] or 0, view["seats"]
    sides = len(seats) // 2 if view["rules"]["teams"] else len(seats)
    for step in range(1, sides):
        side = seats[(you + step) % sides :: sides]
        goals = [card for seat in side if (card := seat["stock_top"]) and not seat["resigned"]]
        piles = tuple(tuple(pile) for seat in side for pile in seat["discards"])
        if goals:
            yield _best_way(outcome, goals, (), piles)


def ranks_in_reach(outcome: Outcome) -> set[Card] | None:
    """The ranks that the seat can make a pile take in this turn; None if that is hard to tell."""
    top_rank = outcome.before.top_rank
    start = (tuple(sorted(outcome.heights)), tuple(outcome.hand), tuple(outcome.piles.values()))
    seen, unexplored, reached = {start}, [start], set[Card]()
    while unexplored and len(reached) < top_rank:
        if len(seen) > MOST_POSITIONS:
            return None
        heights, hand, piles = unexplored.pop()
        reached.update(RANKS[height] for height in heights)
        for card, held, left in _cards_to_play(hand, piles):
            for at, height in enumerate(heights):
                if fits(card, height):
                    raised = (*heights[:at], (height + 1) % top_rank, *heights[at + 1 :])
                    if (position := (tuple(sorted(raised)), held, left)) not in seen:
                        seen.add(position)
                        unexplored.append(position)
    return reached


def _cards_to_play(hand: Cards, piles: Piles) -> Iterator[tuple[Card, Cards, Piles]]:
    """Each with the hand and the piles that it leaves."""
    for at, card in enumerate(hand):
        yield card, hand[:at] + hand[at + 1 :], piles
    for at, pile in enumerate(piles):
        if pile:
            yield pile[-1], hand, (*piles[:at], pile[:-1], *piles[at + 1 :])


def _best_way(outcome: Outcome, goals: Sequence[Card], hand: Cards, piles: Piles) -> Way:
    top_rank, ways = outcome.before.top_rank, []
    for goal in goals:
        for height in sorted(set(outcome.heights)):
            gap = outcome.before.gap(height, goal)
            steps = tuple(RANKS[(height + step) % top_rank] for step in range(gap))
            ways.append(Way(goal, steps, _missing(steps, hand, piles)))
    return min(ways, key=lambda way: (len(way.missing), len(way.steps)))


@lru_cache(maxsize=512)  # The lines of one position mostly leave the same ways.
def _missing(steps: Cards, hand: Cards, piles: Piles) -> Cards:
    """The fewest found. Each step takes a card from a pile, or else from the hand."""
    fewest: dict[Piles, Cards] = {piles: ()}
    for step in steps:
        after: dict[Piles, Cards] = {}
        for left, missing in fewest.items():
            choices = [(left, missing if step in hand else (*missing, step))]
            choices += [
                (rest, missing)
                for card, _, rest in _cards_to_play((), left)
                if card in (step, WILD)
            ]
            for rest, lacking in choices:
                after[rest] = min(after.get(rest, lacking), lacking, key=len)
        fewest = dict(sorted(after.items(), key=lambda each: len(each[1]))[:MOST_WAYS])
    return min(fewest.values(), key=len)
