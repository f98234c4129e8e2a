"""From a seat's view to a compiled table, and from compiled moves back to the game's own.

Setting a record's fields from Python is slow, so a view is flattened and unpacked in compiled code.
"""

from array import array
from operator import itemgetter

from domain import moves
from domain.cards import ALL_CARDS, Card
from domain.views import View
from workers.bots.engine.compiler import compiled, entry_point
from workers.bots.engine.records import Array
from workers.bots.engine.table import (
    CARD_CODES,
    FIRST_DISCARD,
    LARGEST_DECK,
    MAX_SEATS,
    NO_CARD,
    PASS,
    PILES,
    RANKS,
    TARGETS,
    WILD,
    Rules,
    Seat,
    Table,
)

_CODES = {None: NO_CARD} | {card: code for code, card in enumerate(ALL_CARDS, start=1)}
_OPTIONS = itemgetter("top_rank", "copies", "wilds", "hand_size", "must_play", "teams")
_HEADER = 12
_SEAT_NUMBERS = itemgetter("resigned", "stock_count", "hand_count")


def _numbered_moves(own_piles: list[moves.Source]) -> dict[int, moves.Move]:
    sources = [*moves.HAND.values(), *own_piles, *moves.PARTNER_DISCARDS]
    numbered: dict[int, moves.Move] = {PASS: moves.PASS}
    for code, source in enumerate([*sources, moves.STOCK, moves.PARTNER_STOCK], start=1):
        numbered.update(enumerate(moves.PLAYS_FROM[source], code * TARGETS))
        numbered.update(enumerate(moves.DISCARDS_FROM[source], code * TARGETS + FIRST_DISCARD))
    return numbered


_WITH_HAND, _FACE_UP = _numbered_moves(moves.DISCARDS), _numbered_moves(moves.FACE_UP)
MOVE_NUMBERS = {move: number for each in (_WITH_HAND, _FACE_UP) for number, move in each.items()}


def moves_by_number(view: View) -> dict[int, moves.Move]:
    return _WITH_HAND if view["rules"]["hand_size"] else _FACE_UP


def read_view(view: View, tables: Array[Table]) -> None:
    """Raises ValueError for a view that would not fit: compiled code checks no index."""
    rules, seats, building, you = view["rules"], view["seats"], view["building"], view["you"]
    assert you is not None
    hand, piles = seats[you]["hand"] or (), "discards" if rules["hand_size"] else "face_up"
    own_piles = len(seats[you][piles])  # type: ignore[literal-required]
    numbers = [*_OPTIONS(rules), len(seats), len(building), own_piles, you]
    numbers += view["draw_count"], view["completed_count"]
    cards: list[Card | None] = []
    for pile in building:
        numbers += pile["height"], len(pile["cards"])
        cards += pile["cards"]
    for seat in seats:
        numbers += _SEAT_NUMBERS(seat)
        cards.append(seat["stock_top"])
        for stack in seat[piles]:  # type: ignore[literal-required]
            numbers.append(len(stack))
            cards += stack
    cards += hand
    if not _unpack(array("q", numbers), bytes(map(_CODES.__getitem__, cards)), tables):
        raise ValueError("This view shows a position that no game can reach.")


@entry_point
def _unpack(numbers: "array[int]", cards: bytes, tables: Array[Table]) -> bool:
    table = tables[0]
    rules = table.rules
    rules.top_rank, rules.copies, rules.wilds = numbers[0], numbers[1], numbers[2]
    rules.hand_size, rules.must_play, rules.teams = numbers[3], numbers[4] > 0, numbers[5] > 0
    rules.seat_count, rules.building_piles, rules.own_piles = numbers[6], numbers[7], numbers[8]
    table.mover, table.draw_count, table.completed_count = numbers[9], numbers[10], numbers[11]
    if not _fits(rules, numbers, cards) or table.mover < 0:
        return False
    number, card = _HEADER, 0
    for pile in range(rules.building_piles):
        height, count = numbers[number], numbers[number + 1]
        if not count <= height < rules.top_rank:
            return False
        table.heights[pile], table.building_counts[pile] = height, count
        for level in range(count):
            table.building[pile, level] = cards[card + level]
        number, card = number + 2, card + count
    for place in range(rules.seat_count):
        number, card = _unpack_seat(table.seats[place], rules, numbers, number, cards, card)
    mover = table.seats[table.mover]
    mover.held = len(cards) - card
    for place in range(card, len(cards)):
        mover.hand[cards[place]] += 1
    return mover.hand[NO_CARD] == 0


@compiled
def _unpack_seat(
    seat: Seat, rules: Rules, numbers: "array[int]", number: int, cards: bytes, card: int
) -> tuple[int, int]:
    """Takes the places of the seat's first number and card, and returns the next seat's."""
    seat.resigned, seat.stock_count = numbers[number] > 0, numbers[number + 1]
    seat.held, seat.stock_top = numbers[number + 2], cards[card]
    number, card = number + 3, card + 1
    for code in range(CARD_CODES):
        seat.hand[code] = 0
    for pile in range(PILES):
        seat.depths[pile] = numbers[number + pile] if pile < rules.own_piles else 0
        for level in range(seat.depths[pile]):
            seat.piles[pile, level + 1] = cards[card + level]
        card += seat.depths[pile]
    return number + rules.own_piles, card


@compiled
def _fits(rules: Rules, numbers: "array[int]", cards: bytes) -> bool:
    for place in range(len(numbers)):
        if not 0 <= numbers[place] <= LARGEST_DECK:
            return False
    for place in range(len(cards)):
        if rules.top_rank < cards[place] < WILD:
            return False
    expected = _HEADER + 2 * rules.building_piles + (3 + rules.own_piles) * rules.seat_count
    return (
        len(numbers) == expected
        and len(cards) <= LARGEST_DECK + MAX_SEATS
        and 1 <= rules.top_rank <= RANKS
        and rules.seat_count <= MAX_SEATS
        and 1 <= rules.building_piles <= PILES
        and 1 <= rules.own_piles <= PILES
    )
