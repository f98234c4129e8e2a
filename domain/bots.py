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
    "master": BotInfo("level", "Works out every race and block, and counts the cards set aside."),
    "random": BotInfo("baseline", "Picks evenly among the legal moves."),
    "greedy": BotInfo("baseline", "Plays whatever fits. The yardstick: it never changes."),
}
SEARCHING = frozenset({"hard", "expert", "master"})
"""Their code must be compiled, or loaded, before their first move."""
RESERVED_NAMES = frozenset({"easy", "medium", "hard", "expert", "random", "greedy"})
"""No player can register as one. It never grows: a player may have a newer bot's name already."""


def rated_as(bot: str) -> str:
    """What the leaderboard's totals call a built-in bot. No player's name has a colon."""
    return bot if bot in RESERVED_NAMES else f"bot:{bot}"
