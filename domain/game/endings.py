"""When a game is over, who has won, and what it is worth."""

from domain.game.effects import Reason, Result
from domain.game.state import Game

POINTS_FOR_WINNING = 25
POINTS_PER_STOCK_CARD = 5

Side = tuple[int, ...]


def ending(game: Game, *, turn_over: bool) -> Result | None:
    """The result, by the first ending that applies; None while the game goes on."""
    if not _may_be_over(game):
        return None
    playing = [number for number, seat in enumerate(game.seats) if not seat.resigned]
    stock_left = {side: _stock_cards(game, side) for side in map(game.side, playing)}
    leader = min(stock_left, key=stock_left.__getitem__)
    if stock_left[leader] == 0:
        return _won(game, Reason.STOCK_EMPTIED, leader)
    if len(stock_left) == 1:
        return _won(game, Reason.RESIGNED, leader)
    if turn_over and game.idle_seats.issuperset(playing):
        return _called_off(game, Reason.BLOCKED, stock_left)
    if game.move_count >= game.rules.max_moves:
        return _called_off(game, Reason.MOVE_LIMIT, stock_left)
    return None


def _may_be_over(game: Game) -> bool:
    """A quick no, for nearly every move."""
    for seat in game.seats:
        if seat.resigned or not seat.stock:
            return True
    return bool(game.idle_seats) or game.move_count >= game.rules.max_moves


def _won(game: Game, reason: Reason, winners: Side) -> Result:
    seats = range(len(game.seats))
    opponents = tuple(seat for seat in seats if seat not in winners)
    points = POINTS_FOR_WINNING + POINTS_PER_STOCK_CARD * _stock_cards(game, opponents)
    return Result(reason, winners, tuple(points if seat in winners else 0 for seat in seats))


def _called_off(game: Game, reason: Reason, stock_left: dict[Side, int]) -> Result:
    fewest = min(stock_left.values())
    winners = sorted(seat for side, left in stock_left.items() if left == fewest for seat in side)
    return Result(reason, tuple(winners), (0,) * len(game.seats))


def _stock_cards(game: Game, seats: Side) -> int:
    return sum(len(game.seats[seat].stock) for seat in seats)
