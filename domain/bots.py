"""The built-in bots, by name. Only the workers hold their code."""

from typing import Literal, NamedTuple


class BotInfo(NamedTuple):
    kind: Literal["level", "baseline"]
    description: str


BOTS = {
    "easy": BotInfo("level", "A beginner whom a child can beat."),
    "medium": BotInfo("level", "Heads for its stock card and keeps tidy discards."),
    "hard": BotInfo("level", "Searches its whole turn, blocks you and saves its wilds."),
    "expert": BotInfo("level", "Searches its whole turn, judged by a network learnt in self-play."),
    "random": BotInfo("baseline", "Picks evenly among the legal moves."),
    "greedy": BotInfo("baseline", "Plays whatever fits. The yardstick: it never changes."),
}
SEARCHING = frozenset({"hard", "expert"})
"""Their code must be compiled, or loaded, before their first move."""
