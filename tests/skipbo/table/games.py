"""Tables in the middle of random games."""

from random import Random

import pytest

import skipbo
from tests.domain.random_games import random_options

SHORT = {"stock_size": 3}


def random_move(table, rng):
    """Mostly a play, so that piles are completed and reshuffled."""
    moves = table.legal_moves()
    plays = [move for move in moves if "-b" in move]
    return rng.choice(plays if plays and rng.random() < 0.8 else moves)


def positions(seed):
    """One table under random rules, before each of its moves."""
    rng = Random(seed)
    table = skipbo.Table(*random_options(rng), seed=seed)
    while table.result is None:
        yield table
        table.play(random_move(table, rng))


def played_out(table, name="greedy"):
    choose = skipbo.bot(name, seed=1)
    while table.result is None:
        table.play(choose(table.view(table.turn)))
    return table


def refusal(action, *arguments, **options):
    with pytest.raises(skipbo.InvalidRequestError) as raised:
        action(*arguments, **options)
    return raised.value
