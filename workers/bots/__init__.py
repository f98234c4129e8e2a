"""The built-in bots. A bot is a function of its seat's view, so it never sees a hidden card."""

from collections.abc import Callable, Mapping
from random import Random

from domain.game.views import View
from domain.moves import Move
from workers.bots import easy, greedy, medium, random, search_bots
from workers.bots.search_bots import warm_up

__all__ = ["BOTS", "choose_move", "warm_up"]

BOTS: Mapping[str, Callable[[View, Random], Move]] = {
    "random": random.choose,
    "greedy": greedy.choose,
    "easy": easy.choose,
    "medium": medium.choose,
    "hard": search_bots.choose_hard,
    "expert": search_bots.choose_expert,
    "master": search_bots.choose_master,
}


def choose_move(name: str, view: View, rng: Random) -> str:
    """The named bot's move, in notation. The view must be that of the seat in turn."""
    if name not in BOTS:
        raise ValueError(f"There is no bot named {name!r}. The bots are {', '.join(BOTS)}.")
    if not view["legal_moves"]:
        raise ValueError("This view has no legal moves: it is not the view of the seat in turn.")
    return BOTS[name](view, rng).notation
