"""A match: games with the same seating, until a side has enough points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from domain.effects import Result

TARGET_POINTS = 500
MAX_GAMES = 50


@dataclass(frozen=True, slots=True)
class MatchCreated:
    version: int
    at: int
    match_id: str
    first_game_id: str
    target_points: int = TARGET_POINTS
    max_games: int = MAX_GAMES


@dataclass(frozen=True, slots=True)
class GameScored:
    version: int
    at: int
    game_id: str
    result: Result
    next_game_id: str | None
    """None if this game ended the match."""
    winners: tuple[int, ...] | None
    """Of the match, if this game ended it."""


MatchEvent = MatchCreated | GameScored


class Match(NamedTuple):
    created: MatchCreated
    sheet: tuple[GameScored, ...] = ()

    @property
    def version(self) -> int:
        return 1 + len(self.sheet)

    @property
    def game_ids(self) -> list[str]:
        """Every game dealt so far. Until the match is won, the last one is still to be scored."""
        later = (scored.next_game_id for scored in self.sheet if scored.next_game_id)
        return [self.created.first_game_id, *later]

    @property
    def winners(self) -> tuple[int, ...] | None:
        return self.sheet[-1].winners if self.sheet else None


def replay_match(events: Sequence[MatchEvent], match: Match | None = None) -> Match:
    for event in events:
        if isinstance(event, MatchCreated):
            match = Match(event)
        elif match:
            match = Match(match.created, (*match.sheet, event))
    if match is None:
        raise ValueError("A match's first event is its creation.")
    return match


def score_game(match: Match, result: Result, next_game_id: str, now: int) -> GameScored:
    """Enter the current game's result. `next_game_id` is used only if the match goes on."""
    points = totals([*(scored.result for scored in match.sheet), result])
    version, game_id = match.version + 1, match.game_ids[-1]
    if max(points) < match.created.target_points and len(match.game_ids) < match.created.max_games:
        return GameScored(version, now, game_id, result, next_game_id, winners=None)
    winners = tuple(seat for seat, total in enumerate(points) if total == max(points))
    return GameScored(version, now, game_id, result, None, winners)


def totals(results: Sequence[Result]) -> list[int]:
    """Each seat's points. Partners always have the same."""
    return [sum(points) for points in zip(*(result.points for result in results), strict=True)]
