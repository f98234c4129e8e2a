"""A view as numbers. Trained models depend on every place here: docs/learning.md lists them.

The parts are packed floats, most of them made once, since joining bytes is far quicker than
setting the items of an array.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.cards import ALL_CARDS, RANKS, WILD
from domain.game.legality import legal_moves
from domain.game.state import Game
from domain.moves import ALL_MOVES, Discard, Place

VERSION = 1

MOVES = tuple(
    move for move in ALL_MOVES if not isinstance(move, Discard) or move.source.place is Place.HAND
)
"""Every move that some rules allow."""

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]
_Cards = tuple[str, ...]

_NUMBER_TYPE, _MASK_TYPE = np.dtype(np.float32), np.dtype(np.int8)
_PILES = 4
_TOP_CARDS = 3
_ACTIONS = {move.notation: action for action, move in enumerate(MOVES)}
_PLACES: Mapping[str, int] = {card: place for place, card in enumerate(ALL_CARDS)}


def _one_hot(place: int | None, size: int) -> bytes:
    return array("f", [at == place for at in range(size)]).tobytes()


_CARD = {card: _one_hot(_PLACES.get(card or ""), len(ALL_CARDS)) for card in (*_PLACES, None)}
_HEIGHT = [_one_hot(height, len(RANKS)) for height in range(len(RANKS))]
_NO_BUILDING_PILE = _one_hot(None, len(RANKS))
_NO_PILE = _CARD[None] * (_TOP_CARDS + 1)
_ONE_NUMBER, _FOUR_NUMBERS = Struct("f").pack, Struct("4f").pack
_NUMBER_FOR_EACH_CARD = Struct(f"{len(ALL_CARDS)}f").pack


def observation_size(seats: int) -> int:
    cards = len(ALL_CARDS)
    middle = cards + _PILES * len(RANKS) + 1 + cards
    return middle + seats * (cards + 4 + _PILES * (_TOP_CARDS + 1) * cards)


def encode_view(view: Mapping[str, Any]) -> dict[str, Any]:
    you, turn, rules = view["you"], view["turn"], view["rules"]
    seats = [
        _seat(
            rules,
            seat["stock_top"],
            seat["stock_count"],
            seat["hand_count"],
            number == turn,
            seat["resigned"],
            tuple(map(tuple, seat["discards"] or seat["face_up"])),
        )
        for number, seat in enumerate(view["seats"])
    ]
    middle = _middle(
        rules,
        tuple(view["seats"][you]["hand"]),
        tuple(pile["height"] for pile in view["building"]),
        view["draw_count"],
        tuple(Counter(view["completed_cards"]).elements()),
    )
    return _encoded(middle, seats, you, view["legal_moves"])


def encode_game(game: Game, you: int) -> dict[str, Any]:
    """What `encode_view` makes of this seat's view, without the cost of building the view."""
    turn, rules = game.to_move, game.rules.options
    seats = [
        _seat(
            rules,
            seat.stock[-1] if seat.stock else None,
            len(seat.stock),
            len(seat.hand),
            number == turn,
            seat.resigned,
            seat.discards or seat.face_up,
        )
        for number, seat in enumerate(game.seats)
    ]
    heights = tuple([pile.height for pile in game.building])
    middle = _middle(rules, game.seats[you].hand, heights, len(game.draw), game.completed)
    moves = [move.notation for move in legal_moves(game, you)] if you == turn else []
    return _encoded(middle, seats, you, moves)


def action_mask(moves: Iterable[str]) -> Mask:
    mask = bytearray(len(MOVES))
    for move in moves:
        mask[_ACTIONS[move]] = 1
    return np.frombuffer(mask, _MASK_TYPE)


def _encoded(middle: bytes, seats: list[bytes], you: int, moves: Iterable[str]) -> dict[str, Any]:
    packed = bytearray().join([middle, *seats[you:], *seats[:you]])
    return {"observation": np.frombuffer(packed, _NUMBER_TYPE), "action_mask": action_mask(moves)}


def _middle(
    rules: Mapping[str, Any], hand: _Cards, heights: tuple[int, ...], draw: int, completed: _Cards
) -> bytes:
    copies, wilds = rules["copies"], rules["wilds"]
    draw_share = _ONE_NUMBER(draw / (rules["top_rank"] * copies + wilds))
    return _hand(hand) + _building(heights) + draw_share + _completed(completed, copies, wilds)


def _seat(
    rules: Mapping[str, Any],
    stock_top: str | None,
    stock_count: int,
    hand_count: int,
    is_to_move: bool,
    resigned: bool,
    piles: tuple[_Cards, ...],
) -> bytes:
    stock, hand = stock_count / rules["stock_size"], hand_count / (rules["hand_size"] or 1)
    return _CARD[stock_top] + _FOUR_NUMBERS(stock, hand, is_to_move, resigned) + _piles(piles)


@lru_cache(maxsize=16_384)
def _hand(cards: _Cards) -> bytes:
    return _counts(cards)


@lru_cache(maxsize=1024)
def _building(heights: tuple[int, ...]) -> bytes:
    absent = _NO_BUILDING_PILE * (_PILES - len(heights))
    return b"".join([_HEIGHT[height] for height in heights]) + absent


@lru_cache(maxsize=256)
def _completed(cards: _Cards, copies: int, wilds: int) -> bytes:
    shares = [cards.count(rank) / copies for rank in RANKS]
    return _NUMBER_FOR_EACH_CARD(*shares, cards.count(WILD) / (wilds or 1))


@lru_cache(maxsize=256)
def _piles(piles: tuple[_Cards, ...]) -> bytes:
    return b"".join(map(_pile, piles)) + _NO_PILE * (_PILES - len(piles))


@lru_cache(maxsize=1024)
def _pile(cards: _Cards) -> bytes:
    *_, third, second, top = None, None, None, *cards[-_TOP_CARDS:]
    return _CARD[top] + _CARD[second] + _CARD[third] + _counts(cards)


def _counts(cards: _Cards) -> bytes:
    counts = [0.0] * len(ALL_CARDS)
    for card in cards:
        counts[_PLACES[card]] += 1.0
    return _NUMBER_FOR_EACH_CARD(*counts)
