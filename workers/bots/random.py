"""The floor: every legal move is as likely as any other."""

from random import Random

from domain.moves import Move, parse_move
from domain.views import View


def choose(view: View, rng: Random) -> Move:
    return parse_move(rng.choice(view["legal_moves"]))
