"""The options that drive the one engine, and the presets that name sets of them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from domain.cards import ALL_CARDS, RANKS, WILD, Cards
from domain.refusals import InvalidInputError

MIN_SEATS, MAX_SEATS = 2, 6

# Inclusive. The notation has names for twelve ranks, and for four piles of each kind.
BOUNDS = {
    "top_rank": (1, 12),
    "copies": (1, 50),
    "wilds": (0, 100),
    "stock_size": (1, 300),
    "hand_size": (0, 10),
    "discard_piles": (0, 4),
    "face_up_stacks": (0, 4),
    "building_piles": (1, 4),
    "first_seat": (0, MAX_SEATS - 1),
    "max_moves": (1, 10_000),
}


@dataclass(frozen=True)
class Rules:
    """Every option, resolved. The defaults are the classic game."""

    preset: str = "classic"
    top_rank: int = 12
    copies: int = 12
    wilds: int = 18
    stock_size: int = 30
    hand_size: int = 5
    discard_piles: int = 4
    face_up_stacks: int = 0
    building_piles: int = 4
    must_play: bool = False
    teams: bool = False
    first_seat: int = 0
    max_moves: int = 5000

    @cached_property
    def options(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def deck(self) -> Cards:
        """All the cards, unshuffled. Seeded deals depend on this order, so it never changes."""
        ranks = (rank for rank in RANKS[: self.top_rank] for _ in range(self.copies))
        return (*ranks, *[WILD] * self.wilds)


@dataclass(frozen=True)
class Preset:
    rules: Rules
    stock_sizes: Mapping[int, int]
    """By number of seats. The preset is not played by any other number."""


PRESETS = {
    "classic": Preset(Rules(), stock_sizes={2: 30, 3: 30, 4: 30, 5: 20, 6: 20}),
    "junior": Preset(
        Rules(
            top_rank=10,
            copies=8,
            wilds=16,
            hand_size=0,
            discard_piles=0,
            face_up_stacks=4,
            must_play=True,
        ),
        stock_sizes={2: 15, 3: 12, 4: 10, 5: 10, 6: 10},
    ),
    "spite-and-malice": Preset(Rules(copies=8, wilds=8, building_piles=3), stock_sizes={2: 20}),
}


def resolve_rules(seat_count: int, preset: str = "classic", **overrides: Any) -> Rules:
    """A preset with some options overridden. Raises InvalidInputError if it cannot be played."""
    if preset not in PRESETS:
        raise InvalidInputError("rules.preset", f"The presets are {', '.join(PRESETS)}.")
    stock_sizes = PRESETS[preset].stock_sizes
    if seat_count not in stock_sizes:
        fewest, most = min(stock_sizes), max(stock_sizes)
        allowed = fewest if fewest == most else f"{fewest} to {most}"
        raise InvalidInputError("seats", f"{preset} is for {allowed} seats, not {seat_count}.")
    options = {"preset": preset, "stock_size": stock_sizes[seat_count], **overrides}
    rules = replace(PRESETS[preset].rules, **options)
    _check_options(rules)
    _check_seating(rules, seat_count)
    return rules


def check_deck(rules: Rules, deck: Cards) -> None:
    """Raise InvalidInputError unless the deck holds exactly the cards that the rules call for."""
    if len(deck) != len(rules.deck):
        raise InvalidInputError(
            "deck", f"These rules need a deck of {len(rules.deck)} cards, not {len(deck)}."
        )
    given, needed = Counter(deck), Counter(rules.deck)
    for card in ALL_CARDS:
        if given[card] != needed[card]:
            raise InvalidInputError(
                "deck", f'These rules need {needed[card]} of card "{card}", not {given[card]}.'
            )


def _check_options(rules: Rules) -> None:
    for option, (low, high) in BOUNDS.items():
        if not low <= rules.options[option] <= high:
            raise InvalidInputError(f"rules.{option}", f"{option} must be from {low} to {high}.")
    has_hand = rules.hand_size > 0
    if has_hand != (rules.discard_piles > 0) or has_hand == (rules.face_up_stacks > 0):
        raise InvalidInputError(
            "rules",
            "A game has either a hand and discard piles (hand_size, discard_piles) "
            "or face-up stacks (face_up_stacks): never both, never neither.",
        )


def _check_seating(rules: Rules, seat_count: int) -> None:
    if rules.teams and seat_count not in (4, 6):
        raise InvalidInputError("rules.teams", f"Teams need 4 or 6 seats, not {seat_count}.")
    if rules.first_seat >= seat_count:
        raise InvalidInputError(
            "rules.first_seat", f"first_seat must be a seat, from 0 to {seat_count - 1}."
        )
    reserve = rules.top_rank + seat_count * (rules.hand_size + rules.face_up_stacks)
    largest = (len(rules.deck) - reserve) // seat_count
    if rules.stock_size > largest:
        advice = f"the largest stock that fits is {largest}" if largest > 0 else "no stock fits"
        raise InvalidInputError(
            "rules.stock_size",
            f"A stock of {rules.stock_size} leaves too few cards to draw: "
            f"with {seat_count} seats and {len(rules.deck)} cards, {advice}.",
        )
