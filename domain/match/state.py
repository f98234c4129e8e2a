"""A match's terms and its score sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.game.effects import Result
from domain.match.events import GameScored, MatchCreated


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
    def users(self) -> tuple[str | None, ...]:
        """Each seat's user, by its reference. Empty for a match stored before there were users."""
        return self.sheet[-1].users if self.sheet else self.created.users

    @property
    def results(self) -> list[Result]:
        return [scored.result for scored in self.sheet]

    @property
    def winners(self) -> tuple[int, ...] | None:
        return self.sheet[-1].winners if self.sheet else None


def totals(results: Sequence[Result]) -> list[int]:
    """Each seat's points. Partners always have the same."""
    return [sum(points) for points in zip(*(result.points for result in results), strict=True)]
