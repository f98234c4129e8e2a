"""A seat's view, read the way a player looks at the table."""

from collections.abc import Sequence

from domain.cards import ALL_CARDS, WILD, Card
from domain.game.views import View
from domain.moves import (
    DISCARDS,
    FACE_UP,
    HAND,
    PARTNER_DISCARDS,
    PARTNER_STOCK,
    STOCK,
    Play,
    Source,
    parse_move,
)

Pile = Sequence[Card]


def rank(card: Card) -> int:
    """The number on the card. A wild counts as above them all."""
    return ALL_CARDS.index(card) + 1


class SeatOptions:
    """What the seat in turn can see and do."""

    def __init__(self, view: View) -> None:
        you, seats = view["you"], view["seats"]
        assert you is not None
        mine = seats[you]
        self.top_rank: int = view["rules"]["top_rank"]
        self.heights = [pile["height"] for pile in view["building"]]
        self.hand = mine["hand"] or ()
        self.discards = mine["discards"]
        self.cards_to_draw = view["draw_count"] + view["completed_count"]

        self.stock_tops: dict[Source, Card] = {}
        """The seat's own, then its partner's."""
        self.piles: dict[Source, Pile] = dict(zip(DISCARDS, mine["discards"], strict=False))
        """Every face-up pile that the seat may play from."""
        self.piles.update(zip(FACE_UP, mine["face_up"], strict=False))
        if card := mine["stock_top"]:
            self.stock_tops[STOCK] = card
        if view["rules"]["teams"]:
            partner = seats[(you + len(seats) // 2) % len(seats)]
            self.piles.update(zip(PARTNER_DISCARDS, partner["discards"], strict=False))
            if card := partner["stock_top"]:
                self.stock_tops[PARTNER_STOCK] = card

        moves = [parse_move(text) for text in view["legal_moves"]]
        self.plays = [move for move in moves if isinstance(move, Play)]
        self.must_play = len(self.plays) == len(moves)

    @property
    def hand_sources(self) -> list[Source]:
        """Low to high, wilds last."""
        return [HAND[card] for card in sorted(set(self.hand), key=rank)]

    def card(self, source: Source) -> Card:
        return source.card or self.stock_tops.get(source) or self.piles[source][-1]

    def plays_from(self, *sources: Source) -> list[Play]:
        """The legal plays, in the order of these sources and then of the building piles."""
        return [play for source in sources for play in self.plays if play.source == source]

    def is_wild(self, play: Play) -> bool:
        return self.card(play.source) == WILD

    def gap(self, height: int, card: Card) -> int:
        """How many cards a pile of this height needs before it takes the card."""
        return 0 if card == WILD else (rank(card) - 1 - height) % self.top_rank
