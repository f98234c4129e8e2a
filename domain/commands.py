"""What can be asked of a game that exists."""

from dataclasses import dataclass

from domain.moves import Move


@dataclass(frozen=True, slots=True)
class MakeMove:
    seat: int
    move: Move


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int


Command = MakeMove | Resign
