"""Cards, and the piles they lie in."""

from collections.abc import Callable, Iterable
from typing import NewType

Card = NewType("Card", str)

Cards = tuple[Card, ...]
"""A pile, bottom card first. Only a deck or a shuffle lists its top card first."""

Shuffle = Callable[[Cards], Cards]
"""Returns the same cards in a new order, top card first."""

WILD = Card("W")
RANKS: Cards = tuple(Card(str(rank)) for rank in range(1, 13))
ALL_CARDS: Cards = (*RANKS, WILD)

_ORDER = {card: place for place, card in enumerate(ALL_CARDS)}


def low_to_high(cards: Iterable[Card]) -> Cards:
    """Sort by rank, wilds last."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def fits(card: Card, height: int) -> bool:
    """Whether a building pile of this height takes the card."""
    return card in (WILD, RANKS[height])


def top(pile: Cards) -> Card | None:
    return pile[-1] if pile else None


def spoken(card: Card) -> str:
    """The card as a player would say it: "a 5", "an 8", "a wild"."""
    if card == WILD:
        return "a wild"
    return f"an {card}" if card in ("8", "11") else f"a {card}"
