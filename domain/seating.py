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

    @property
    def is_open(self) -> bool:
        return self.name is None


@dataclass(frozen=True, slots=True)
class Setup:
    id: str
    rules: Rules
    deck: Cards
    """Top card first."""
    arranged: bool = False
    """Whether the game's creator can know the hidden cards."""
    seed: int | None = None
    host_hash: str | None = None
