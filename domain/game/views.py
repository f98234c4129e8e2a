"""What one seat, or a spectator, may see of a game. A field is hidden unless it is listed here."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, TypedDict

from domain.cards import Card, top
from domain.game.clocks import is_away
from domain.game.effects import Result
from domain.game.legality import legal_moves
from domain.game.setup import Player
from domain.game.state import Game

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class BuildingView(TypedDict):
    height: int
    cards: Sequence[Card]


class SeatView(TypedDict):
    name: str | None
    bot: str | None
    registered: bool
    open: bool
    away: bool
    resigned: bool
    stock_count: int
    stock_top: Card | None
    hand_count: int
    hand: Sequence[Card] | None
    discards: Sequence[Sequence[Card]]
    face_up: Sequence[Sequence[Card]]


class ResultView(TypedDict):
    reason: str
    winners: Sequence[int]
    points: Sequence[int]


class View(TypedDict):
    id: str
    version: int
    status: str
    arranged: bool
    imported: bool
    forked_at: int | None
    match_id: str | None
    public: bool
    hints: bool
    turn_seconds: float | None
    rules: Mapping[str, Any]
    you: int | None
    turn: int | None
    deadline: str | None
    move_count: int
    draw_count: int
    completed_count: int
    building: list[BuildingView]
    opening_heights: Sequence[int] | None
    seats: list[SeatView]
    legal_moves: list[str]
    result: ResultView | None


def view(game: Game, viewer: int | None) -> View:
    """The game as the seat `viewer` sees it, or as a spectator does for None."""
    setup, turn = game.setup, game.turn
    moves = legal_moves(game, turn.seat) if turn and turn.seat == viewer else []
    return {
        "id": setup.id,
        "version": game.version,
        "status": game.status.value,
        "arranged": setup.arranged,
        "imported": setup.imported,
        "forked_at": setup.forked_at,
        "match_id": setup.match_id,
        "public": setup.public,
        "hints": setup.hints,
        "turn_seconds": setup.turn_seconds,
        "rules": game.rules.options,
        "you": viewer,
        "turn": game.to_move,
        "deadline": timestamp(turn.deadline) if turn else None,
        "move_count": game.move_count,
        "draw_count": len(game.draw),
        "completed_count": len(game.completed),
        "building": [{"height": pile.height, "cards": pile.cards} for pile in game.building],
        "opening_heights": turn.opening_heights if turn else None,
        "seats": [_seat_view(game, number, viewer) for number in range(len(game.seats))],
        "legal_moves": [move.notation for move in moves],
        "result": result_view(game.result) if game.result else None,
    }


def player_view(player: Player) -> dict[str, str | None]:
    return {"name": player.name, "bot": player.bot}


def result_view(result: Result) -> ResultView:
    return {"reason": result.reason.value, "winners": result.winners, "points": result.points}


def timestamp(milliseconds: int | None) -> str | None:
    """A time as RFC 3339 text, such as 2026-01-31T12:00:00.000Z."""
    if milliseconds is None:
        return None
    moment = _EPOCH + timedelta(milliseconds=milliseconds)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _seat_view(game: Game, number: int, viewer: int | None) -> SeatView:
    player, seat = game.players[number], game.seats[number]
    return {
        "name": player.name,
        "bot": player.bot,
        "registered": player.registered,
        "open": player.is_open,
        "away": is_away(game, number),
        "resigned": seat.resigned,
        "stock_count": len(seat.stock),
        "stock_top": top(seat.stock),
        "hand_count": len(seat.hand),
        "hand": seat.hand if number == viewer else None,
        "discards": seat.discards,
        "face_up": seat.face_up,
    }
