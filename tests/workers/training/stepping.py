"""Doors into the compiled rules, one step at a time."""

import numba

from workers.bots.engine.sight import observe
from workers.training.dealer import deal, make_move
from workers.training.yardstick import greedy_move


@numba.njit
def deal_game(games):
    deal(games[0])


@numba.njit
def move_game(games, move):
    make_move(games[0], move)


@numba.njit
def greedy_choice(games, minds):
    observe(games[0].table, minds[0].sight)
    return greedy_move(minds[0].sight)
