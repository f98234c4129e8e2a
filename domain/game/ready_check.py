"""Deciding a game that follows another, and waits until its people are ready."""

from domain.game.access import seat_of
from domain.game.commands import BeReady
from domain.game.dealer import NO_SHUFFLE, with_effects
from domain.game.events import Event, Readied, WaitEnded
from domain.game.legality import check_not_over
from domain.game.state import Game, Status

SHORTEST_WAIT_SECONDS = 60


def be_ready(game: Game, command: BeReady, now: int) -> list[Event]:
    seat = seat_of(game, command.by)
    if game.status is Status.CANCELLED:
        check_not_over(game)
    if seat not in game.unready_seats:
        return []
    readied = Readied(game.version + 1, now, seat, deadline=game.deadline or _deadline(game, now))
    return [with_effects(game, readied, NO_SHUFFLE)]


def stand_aside(game: Game, seat: int, now: int) -> list[Event]:
    """An erased user's seat is not waited for, and starts no clock on the others."""
    if seat in game.lobby.withdrawn:
        return []
    readied = Readied(game.version + 1, now, seat, deadline=game.deadline, withdrawn=True)
    return [with_effects(game, readied, NO_SHUFFLE)]


def end_wait(game: Game, now: int) -> list[Event]:
    return [with_effects(game, WaitEnded(game.version + 1, now), NO_SHUFFLE)]


def _deadline(game: Game, now: int) -> int | None:
    """Nobody may hold up a match that has a clock. A rematch is never dealt without everyone."""
    if game.setup.rematch_of or game.setup.turn_seconds is None:
        return None
    return now + round(1000 * max(game.setup.turn_seconds, SHORTEST_WAIT_SECONDS))
