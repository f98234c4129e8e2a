"""Seeded games between built-in bots, through the real rules and `choose_move`.

Training deals with another generator altogether, so no bot has met these deals.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from domain.commands import MakeMove
from domain.decide import create, decide
from domain.events import Event
from domain.evolve import evolve
from domain.game import Game
from domain.moves import parse_move
from domain.rules import resolve_rules
from domain.seating import Player, Setup
from domain.seeds import seeded_shuffle
from domain.views import view
from workers.bots import choose_move


def play(bots: Sequence[str], seed: int, **options: Any) -> Iterator[tuple[Event, Game]]:
    """Each event of one game, with the game after it."""
    rules = resolve_rules(len(bots), **options)
    setup = Setup("benchmark", rules, seeded_shuffle(seed, 0)(rules.deck))
    event: Event = create(setup, tuple(Player(name=bot) for bot in bots), now=0)
    game, rng = evolve(None, event), Random(seed)
    yield event, game
    while (seat := game.to_move) is not None:
        move = parse_move(choose_move(bots[seat], view(game, seat), rng))
        event = decide(game, MakeMove(seat, move), 0, seeded_shuffle(seed, game.version))
        game = evolve(game, event)
        yield event, game


def finish(bots: Sequence[str], seed: int, **options: Any) -> Game:
    *_, (_, game) = play(bots, seed, **options)
    return game
