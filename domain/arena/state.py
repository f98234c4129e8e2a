"""An arena's progress and its scores so far."""

from collections.abc import Mapping
from typing import NamedTuple

from domain.arena.scores import Tally
from domain.arena.setup import ArenaSetup, Pairing


class Arena(NamedTuple):
    setup: ArenaSetup
    version: int
    created_at: int
    updated_at: int
    tallies: Mapping[Pairing, Tally]
    in_play: Mapping[int, int]
    """The deals that may be scored now, each with the time when it was let in."""
    rated_points: Mapping[Pairing, int]
    """Half points that the first of a pair has taken from the second."""
    forfeits_in_a_row: Mapping[str, int]
    withdrawn: frozenset[str] = frozenset()
    next_deal: int = 0
    held_back: tuple[int, ...] = ()
    """The deals before the next that wait for a registered player to finish another game."""
    cancelled: bool = False

    @property
    def status(self) -> str:
        return "cancelled" if self.cancelled else "running" if self.in_play else "finished"

    def deal_of(self, game_id: str) -> int | None:
        """Which of the deals in play is this game."""
        return next((deal for deal in self.in_play if self.setup.game_id(deal) == game_id), None)
