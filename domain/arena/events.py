"""What has happened to an arena."""

from dataclasses import dataclass

from domain.arena.scores import Outcome
from domain.arena.setup import ArenaSetup


@dataclass(frozen=True, slots=True)
class ArenaCreated:
    version: int
    at: int
    setup: ArenaSetup


@dataclass(frozen=True, slots=True)
class DealScored:
    version: int
    at: int
    deal: int
    outcomes: tuple[Outcome, ...]
    walkover: bool = False


@dataclass(frozen=True, slots=True)
class ArenaCancelled:
    version: int
    at: int


ArenaEvent = ArenaCreated | DealScored | ArenaCancelled
