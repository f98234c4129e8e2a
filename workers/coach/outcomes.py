"""A line, played out on what the seat can see."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.cards import WILD, Card, Cards, top
from domain.game.views import View
from domain.moves import STOCK_PLACES, Discard, Move, Play, Source
from workers.bots.seat_options import SeatOptions


class Laid(NamedTuple):
    card: Card
    source: Source
    pile: int
    rank: int
    """Which a wild stood for."""


class Outcome:
    """The table after a legal line. A stock card that it turns up, or a new hand, is not known."""

    def __init__(self, view: View, moves: Sequence[Move]) -> None:
        self.view, self.moves = view, list(moves)
        self.before = before = SeatOptions(view)
        self.heights, self.hand = list(before.heights), list(before.hand)
        self.piles: dict[Source, Cards] = {at: tuple(pile) for at, pile in before.piles.items()}
        self.laid: list[Laid] = []
        self.discarded: Card | None = None
        self.covered: Card | None = None
        for move in moves:
            if isinstance(move, Play):
                self._play(move)
            elif isinstance(move, Discard):
                self._discard(move)

    @property
    def stock_card(self) -> Laid | None:
        return next((laid for laid in self.laid if laid.source.place in STOCK_PLACES), None)

    @property
    def ends_turn(self) -> bool:
        return not isinstance(self.moves[-1], Play)

    @property
    def empties_hand(self) -> bool:
        return not self.ends_turn and not self.stock_card and not self.hand

    @property
    def wins(self) -> bool:
        seats, you = self.view["seats"], self.view["you"] or 0
        sides = len(seats) // 2 if self.view["rules"]["teams"] else len(seats)
        stock_left = sum(seat["stock_count"] for seat in seats[you % sides :: sides])
        return stock_left == 1 and self.stock_card is not None

    @property
    def wilds_spent(self) -> int:
        return sum(laid.card == WILD for laid in self.laid if laid != self.stock_card)

    def _play(self, play: Play) -> None:
        source = play.source
        if card := source.card:
            self.hand.remove(card)
        elif source in self.piles:
            card, self.piles[source] = self.piles[source][-1], self.piles[source][:-1]
        else:
            card = self.before.stock_tops[source]
        rank = self.heights[play.pile] + 1
        self.heights[play.pile] = rank % self.before.top_rank
        self.laid.append(Laid(card, source, play.pile, rank))

    def _discard(self, discard: Discard) -> None:
        assert discard.source.card
        self.discarded, target = discard.source.card, list(self.piles)[discard.pile]
        self.covered = top(self.piles[target])
        self.hand.remove(self.discarded)
        self.piles[target] += (self.discarded,)
