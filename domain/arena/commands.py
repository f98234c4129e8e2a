"""What can be asked of an arena."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from domain.arena.scores import Outcome
from domain.arena.setup import DEALS_AT_ONCE
from domain.callers import Caller
from domain.game.setup import Player
from domain.rules import Rules


@dataclass(frozen=True, slots=True, kw_only=True)
class CreateArena:
    by: Caller
    id: str
    entrants: Sequence[Player]
    rules: Rules
    games: int
    """For each pairing."""
    turn_seconds: float
    games_at_once: int = DEALS_AT_ONCE
    """For each registered player."""
    public: bool
    host_hash: str
    secret: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class ScoreDeal:
    deal: int
    outcomes: tuple[Outcome, ...]
    walkover: bool = False
    """Whether it went unplayed."""


@dataclass(frozen=True, slots=True)
class CancelArena:
    by: Caller


ArenaCommand = CreateArena | ScoreDeal | CancelArena
