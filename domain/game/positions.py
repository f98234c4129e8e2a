"""Checking a position that comes from outside, as one seat sees it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from domain.cards import ALL_CARDS, WILD, Card, Cards, fits, low_to_high
from domain.game.endings import ending
from domain.game.setup import Player, Setup
from domain.game.state import BuildingPile, Game, Seat, Status, Turn
from domain.game.views import View, view
from domain.refusals import InvalidInputError
from domain.rules import Rules


class SeenSeat(NamedTuple):
    stock_count: int
    stock_top: Card | None
    hand_count: int
    hand: Cards | None = None
    discards: tuple[Cards, ...] = ()
    face_up: tuple[Cards, ...] = ()
    resigned: bool = False


class PostedPosition(NamedTuple):
    rules: Rules
    you: int
    draw_count: int
    completed_count: int
    building: Sequence[BuildingPile]
    seats: Sequence[SeenSeat]
    opening_heights: Sequence[int] | None = None


def checked_view(position: PostedPosition) -> View:
    """The full view of the seat `you`, on its turn. Raises InvalidInputError if it cannot be."""
    _check(position.you < len(position.seats), "you", "must be one of the seats")
    _check_building(position)
    for number in range(len(position.seats)):
        _check_seat(position, number)
    _check_cards(position)
    game = _game(position)
    _check(not game.seats[position.you].resigned, "you", "has resigned")
    _check(ending(game, turn_over=False) is None, "seats", "show a game that is over")
    seen = view(game, position.you)
    seen["completed_cards"] = {}  # The position does not say.
    return seen


def _check_building(position: PostedPosition) -> None:
    rules = position.rules
    piles = rules.building_piles
    _check(len(position.building) == piles, "building", f"must have {piles} piles")
    for number, (height, cards) in enumerate(position.building):
        field = f"building.{number}"
        _check(height < rules.top_rank, field, f"must be lower than {rules.top_rank}")
        _check(min(height, 1) <= len(cards) <= height, field, "has a wrong number of cards")
        in_order = all(fits(card, at) for at, card in enumerate(cards, start=height - len(cards)))
        _check(in_order, field, f"must count up to its height, {height}")
    if (opening := position.opening_heights) is not None:
        is_sound = len(opening) == piles and max(opening) < rules.top_rank
        _check(is_sound, "opening_heights", f"must be {piles} heights below {rules.top_rank}")


def _check_seat(position: PostedPosition, number: int) -> None:
    rules, seat, field = position.rules, position.seats[number], f"seats.{number}"
    for name, count, most in (
        ("stock_count", seat.stock_count, rules.stock_size),
        ("hand_count", seat.hand_count, rules.hand_size),
    ):
        _check(count <= most, f"{field}.{name}", f"must be at most {most}")
    for name, piles, needed in (
        ("discards", seat.discards, rules.discard_piles),
        ("face_up", seat.face_up, rules.face_up_stacks),
    ):
        _check(len(piles) == needed, f"{field}.{name}", f"must have {needed} piles")
    has_top = (seat.stock_top is not None) == (seat.stock_count > 0)
    _check(has_top, f"{field}.stock_top", "must be null just when the stock is empty")
    if number == position.you:
        is_whole = len(seat.hand or ()) == seat.hand_count
        _check(is_whole, f"{field}.hand", f"must list {seat.hand_count} cards")


def _check_cards(position: PostedPosition) -> None:
    seats, deck = position.seats, Counter(position.rules.deck)
    laid = [pile.cards for pile in position.building]
    laid += [pile for seat in seats for pile in (*seat.discards, *seat.face_up)]
    seen = Counter(card for pile in (*laid, seats[position.you].hand or ()) for card in pile)
    seen.update(seat.stock_top for seat in seats if seat.stock_top)
    for card in ALL_CARDS:
        fault = f'show {seen[card]} of card "{card}", and the deck has {deck[card]}'
        _check(seen[card] <= deck[card], "seats", fault)
    total = position.draw_count + position.completed_count + sum(map(len, laid))
    total += sum(seat.stock_count + seat.hand_count for seat in seats)
    fault = f"and all the other cards come to {total}, and the deck has {deck.total()}"
    _check(total == deck.total(), "draw_count", fault)


def _game(position: PostedPosition) -> Game:
    """Wilds stand in for the hidden cards, which the view will only count."""
    seats = tuple(
        Seat(
            stock=(*[WILD] * (seat.stock_count - 1), seat.stock_top) if seat.stock_top else (),
            hand=low_to_high(seat.hand or ())
            if number == position.you
            else (WILD,) * seat.hand_count,
            discards=seat.discards,
            face_up=seat.face_up,
            resigned=seat.resigned,
        )
        for number, seat in enumerate(position.seats)
    )
    return Game(
        setup=Setup("posted", position.rules),
        players=tuple(Player(f"seat {number}") for number in range(len(seats))),
        seats=seats,
        building=tuple(position.building),
        created_at=0,
        updated_at=0,
        status=Status.PLAYING,
        turn=Turn(position.you, None, tuple(position.opening_heights or ()) or None),
        draw=(WILD,) * position.draw_count,
        completed=(WILD,) * position.completed_count,
    )


def _check(holds: bool, field: str, fault: str) -> None:
    if not holds:
        raise InvalidInputError(field, f"This position cannot be played: {field} {fault}.")
