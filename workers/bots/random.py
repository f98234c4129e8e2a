"""The floor: every legal move is as likely as any other."""

from random import Random

from domain.game.views import View
from domain.moves import Move, parse_move


def choose(view: View, rng: Random) -> Move:
    return parse_move(rng.choice(view["legal_moves"]))
