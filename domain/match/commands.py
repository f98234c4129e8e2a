"""What can be asked of a match."""

from dataclasses import dataclass

from domain.game.effects import Result

TARGET_POINTS = 500
MAX_GAMES = 50


@dataclass(frozen=True, slots=True)
class CreateMatch:
    id: str
    first_game_id: str
    target_points: int = TARGET_POINTS
    max_games: int = MAX_GAMES


@dataclass(frozen=True, slots=True)
class ScoreGame:
    game_id: str
    result: Result
    next_game_id: str
    """Used only if the match goes on."""


MatchCommand = CreateMatch | ScoreGame
