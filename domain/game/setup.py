"""What is settled before the first card: who plays, by which rules, with which deck."""

from dataclasses import dataclass

from domain.cards import Cards
from domain.rules import Rules


@dataclass(frozen=True, slots=True)
class Player:
    """Whoever sits in a seat. A seat whose player has no name is open."""

    name: str | None = None
    bot: str | None = None
    """The built-in bot that the workers play here."""
    token_hash: str | None = None
    registered: bool = False
    """Whether `name` is a registered player's, who plays with its key in place of a token."""

    @property
    def is_open(self) -> bool:
        return self.name is None


@dataclass(frozen=True, slots=True)
class Setup:
    id: str
    rules: Rules
    deck: Cards = ()
    """Top card first. It is settled as the game is created."""
    arranged: bool = False
    """Whether the game's creator can know the hidden cards."""
    seed: int | None = None
    host_hash: str | None = None
    turn_seconds: float | None = None
    public: bool = False
    hints: bool = True
    imported: bool = False
    played_at: int | None = None
    """When an imported game was first played, if its record says."""
    forked_at: int | None = None
    """The last version that a fork took over from another game."""
    match_id: str | None = None
    arena_id: str | None = None
