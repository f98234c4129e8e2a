"""Putting a command through the rules, with the time and the shuffle that they are owed."""

import random

from domain.cards import Cards, Shuffle
from domain.commands import Command
from domain.decide import decide
from domain.events import Event
from domain.game import Game
from domain.seeds import seeded_shuffle
from service.backend import Backend
from service.clock import now
from service.store.games import needs_worker

_SYSTEM_RANDOM = random.SystemRandom()


def decide_now(game: Game, command: Command) -> Event:
    return decide(game, command, now(), shuffle_for(game.setup.seed, game.move_count + 1))


def shuffle_for(seed: int | None, move_count: int) -> Shuffle:
    return _secret_shuffle if seed is None else seeded_shuffle(seed, move_count)


def summon_worker(backend: Backend, game: Game) -> None:
    """Call after an append, in case the game now waits for a worker."""
    if needs_worker(game):
        backend.jobs.wake(game.setup.id)


def _secret_shuffle(cards: Cards) -> Cards:
    return tuple(_SYSTEM_RANDOM.sample(cards, len(cards)))
