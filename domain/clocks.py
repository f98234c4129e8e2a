"""How long a seat has for its turn."""

from domain.game import Game

MISSES_UNTIL_AWAY = 2
LONGEST_WAIT_WHEN_AWAY = 5


def is_away(game: Game, seat: int) -> bool:
    return game.seats[seat].missed_turns >= MISSES_UNTIL_AWAY


def deadline_for(game: Game, seat: int, now: int) -> int | None:
    """Counted from when a turn really begins, so one late turn never makes the next one late."""
    seconds = game.setup.turn_seconds
    if seconds is None or game.players[seat].bot:
        return None
    if is_away(game, seat):
        seconds = min(seconds / 4, LONGEST_WAIT_WHEN_AWAY)
    return now + round(1000 * seconds)
