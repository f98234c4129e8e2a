"""What self-play writes down about a game, for the network to learn from."""

from typing import Annotated

from workers.bots.engine.compiler import compiled
from workers.bots.engine.features import SLOTS
from workers.bots.engine.network import WIN_BONUS
from workers.bots.engine.records import Array
from workers.bots.engine.table import MAX_SEATS, Table, partner_of, side_stock
from workers.training.dealer import Game

LONGEST_GAME = 2000
DISCOUNT = 0.98
"""For each of a seat's turns."""
NONE_WAITING = -1


class Standing:
    """For each seat's side."""

    stocks_left: Annotated[Array[int], MAX_SEATS]
    leads: Annotated[Array[float], MAX_SEATS]


class Trial:
    """A line, and how things stood when its seat next had to think."""

    rows: Annotated[Array[int], SLOTS]
    linear_part: float
    last_move: int
    discount: float
    later_lead: float
    later_score: float


class Decision:
    seat: int
    score: float
    standing: Standing
    played: Trial
    rival: Trial
    has_rival: bool
    same_plays: bool
    """Whether the rival differs only in its discard."""


class Diary:
    tries_rivals: bool
    count: int
    decisions: Annotated[Array[Decision], LONGEST_GAME + 1]
    result: Standing
    copy: Game
    waiting: Annotated[Array[int], MAX_SEATS]
    """For each seat, the decision whose rival discard is to be tried at its next turn."""


@compiled
def note_standing(table: Table, standing: Standing) -> None:
    for seat in range(table.rules.seat_count):
        standing.stocks_left[seat] = side_stock(table, seat)
        standing.leads[seat] = lead_of(table, seat)


@compiled
def lead_of(table: Table, seat: int) -> float:
    """The other sides' mean stock, less this side's."""
    total = count = 0
    for other in range(table.rules.seat_count):
        if other != seat and other != partner_of(table.rules, seat):
            total, count = total + side_stock(table, other), count + 1
    return total / count - side_stock(table, seat)


@compiled
def prize(stock_left: int) -> float:
    """A blocked game counts as a loss for all, so that no one learns to stall."""
    return WIN_BONUS if stock_left == 0 else -WIN_BONUS
