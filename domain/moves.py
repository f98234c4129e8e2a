"""Moves and their notation: `h3-b0` plays a 3 from the hand onto building pile 0."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from domain.cards import ALL_CARDS, Card
from domain.refusals import MalformedMoveError

_PILES = range(4)


class Place(StrEnum):
    STOCK = "s"
    HAND = "h"
    DISCARD = "d"
    FACE_UP = "f"
    PARTNER_STOCK = "ps"
    PARTNER_DISCARD = "pd"


STOCK_PLACES = (Place.STOCK, Place.PARTNER_STOCK)
PARTNER_PLACES = (Place.PARTNER_STOCK, Place.PARTNER_DISCARD)


class Source(NamedTuple):
    """Where a card comes from. A hand needs the `card`; a row of piles needs the `pile`."""

    place: Place
    pile: int = 0
    card: Card | None = None

    def __str__(self) -> str:
        if self.place in STOCK_PLACES:
            return str(self.place)
        return f"{self.place}{self.card or self.pile}"


class _Notated:
    @property
    def notation(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.notation


@dataclass(frozen=True)
class Play(_Notated):
    """A card goes onto a building pile."""

    source: Source
    pile: int

    @cached_property
    def notation(self) -> str:
        return f"{self.source}-b{self.pile}"


@dataclass(frozen=True)
class Discard(_Notated):
    """A card goes onto one of the seat's own discard piles, ending the turn."""

    source: Source
    pile: int

    @cached_property
    def notation(self) -> str:
        return f"{self.source}-d{self.pile}"


@dataclass(frozen=True)
class Pass(_Notated):
    """The turn ends with no card to discard."""

    notation = "pass"


Move = Play | Discard | Pass

PASS = Pass()
STOCK = Source(Place.STOCK)
PARTNER_STOCK = Source(Place.PARTNER_STOCK)
HAND = {card: Source(Place.HAND, card=card) for card in ALL_CARDS}
DISCARDS = [Source(Place.DISCARD, pile) for pile in _PILES]
FACE_UP = [Source(Place.FACE_UP, pile) for pile in _PILES]
PARTNER_DISCARDS = [Source(Place.PARTNER_DISCARD, pile) for pile in _PILES]

# There are only 217 moves, so each is built once: by source, then by target pile.
_SOURCES = [STOCK, PARTNER_STOCK, *HAND.values(), *DISCARDS, *FACE_UP, *PARTNER_DISCARDS]
PLAYS_FROM = {source: [Play(source, pile) for pile in _PILES] for source in _SOURCES}
DISCARDS_FROM = {source: [Discard(source, pile) for pile in _PILES] for source in _SOURCES}
ALL_MOVES: tuple[Move, ...] = (
    *(move for moves in PLAYS_FROM.values() for move in moves),
    *(move for moves in DISCARDS_FROM.values() for move in moves),
    PASS,
)
_BY_NOTATION = {move.notation.lower(): move for move in ALL_MOVES}


def parse_move(text: str) -> Move:
    """Read a move in any letter case. Raises MalformedMoveError, and says nothing of legality."""
    try:
        return _BY_NOTATION[text.strip().lower()]
    except KeyError:
        raise MalformedMoveError(
            "A move is pass, or source-target such as s-b0 or h7-d2. The sources are s, h1 to "
            "h12, hW, d0 to d3, f0 to f3, ps and pd0 to pd3; the targets b0 to b3 and d0 to d3."
        ) from None
