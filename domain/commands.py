"""What can be asked of a game that exists."""

from dataclasses import dataclass

from domain.moves import Move
from domain.seating import Player


@dataclass(frozen=True, slots=True)
class Join:
    player: Player
    seat: int | None = None
    """None takes the first open seat."""


@dataclass(frozen=True, slots=True)
class MakeMove:
    seat: int
    move: Move
    stand_in: bool = False


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int
    forfeit: bool = False


@dataclass(frozen=True, slots=True)
class Return:
    seat: int


@dataclass(frozen=True, slots=True)
class Cancel:
    pass


Command = Join | MakeMove | Resign | Return | Cancel
