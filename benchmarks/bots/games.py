"""Seeded games between built-in bots, through the real rules and `choose_move`.

Training deals with another generator altogether, so no bot has met these deals.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import Any

import numpy as np

from domain.game.commands import MakeMove
from domain.game.decide import decide
from domain.game.events import Event
from domain.game.evolve import evolve
from domain.game.lobby import first_event
from domain.game.setup import Player, Setup
from domain.game.state import Game
from domain.game.views import view
from domain.moves import parse_move
from domain.rules import Rules, resolve_rules
from domain.seeds import seeded_shuffle
from workers.bots import choose_move
from workers.bots.engine.brains import expert_brain, hard_brain, master_brain
from workers.bots.engine.weights import is_crowded, kind_of
from workers.training.selfplay import GREEDY
from workers.training.tables import PracticeTable

COMPILED_BOTS = {"greedy": GREEDY, "hard": 0, "expert": 1, "master": 2}


def play(bots: Sequence[str], seed: int, **options: Any) -> Iterator[tuple[Event, Game]]:
    """Each event of one game, with the game after it."""
    rules = resolve_rules(len(bots), **options)
    setup = Setup("benchmark", rules, seeded_shuffle(seed, 0)(rules.deck))
    event: Event = first_event(setup, tuple(Player(name=bot) for bot in bots), now=0)
    game, rng = evolve(None, event), Random(seed)
    yield event, game
    while (seat := game.to_move) is not None:
        move = parse_move(choose_move(bots[seat], view(game, seat), rng))
        [event] = decide(game, MakeMove(seat, move.notation), 0, seeded_shuffle(seed, game.version))
        game = evolve(game, event)
        yield event, game


def finish(bots: Sequence[str], seed: int, **options: Any) -> list[int]:
    """The stock cards that each seat's side has left at the end."""
    *_, (_, game) = play(bots, seed, **options)
    return [sum(len(game.seats[n].stock) for n in game.side(seat)) for seat in range(len(bots))]


def finish_compiled(bots: Sequence[str], seed: int, **options: Any) -> list[int]:
    """The same, from the same deck, in training's compiled loop. It knows only COMPILED_BOTS."""
    rules, table, brains = _practice(len(bots), **options)
    table.give_deck(seeded_shuffle(seed, 0)(rules.deck))
    return table.play(brains, [COMPILED_BOTS[bot] for bot in bots], seed).tolist()


@cache
def _practice(seats: int, **options: Any) -> tuple[Rules, PracticeTable, Any]:
    rules = resolve_rules(seats, **options)
    hard = hard_brain(is_crowded(rules.options, seats))
    kind = kind_of(rules.options, seats)
    brains = np.concatenate([hard, expert_brain(kind), master_brain(kind)])
    return rules, PracticeTable(rules, seats), brains
