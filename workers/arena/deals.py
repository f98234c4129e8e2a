"""The job that plays one of a server arena's deals, a short stretch at a time."""

import time
from collections.abc import Sequence
from random import Random

from domain.seating import Player
from service.arenas.arena import ArenaCreated
from service.arenas.running import queue_deal, score_deal, tend_stored_deal
from service.backend import Backend
from workers.arena.duel import Duel
from workers.choosing import choose_safely

STRETCH_SECONDS = 0.03
"""A live game waits for this at most, and for one move of a bot."""

_MOST_PAUSED = 64
_paused: dict[str, Duel] = {}


def play_deal(backend: Backend, arena_id: str, deal: int, moves: Sequence[str]) -> None:
    """`moves` are those that earlier jobs made, so any worker can go on from them."""
    arena = backend.arenas.find(arena_id)
    if arena is None or deal not in arena.in_play:
        return
    created = arena.created
    pairing, _ = fixture = created.fixture(deal)
    if fixture.is_stored:
        tend_stored_deal(backend, arena, deal)
        return
    duel, seed = _resume(created, deal, moves), created.seed(deal)
    pause_at = time.monotonic() + STRETCH_SECONDS
    while not duel.is_over:
        # A deal that is played twice goes the same way twice, so it cannot matter which is counted.
        rng = Random(seed + len(duel.moves))
        duel.move(choose_safely(pairing[duel.to_move], duel.view(), rng))
        if time.monotonic() >= pause_at:
            break
    if duel.is_over:
        score_deal(backend, arena_id, deal, duel.outcomes)
    else:
        _pause(created.game_id(deal), duel)
        queue_deal(backend, created, deal, duel.moves)


def _resume(created: ArenaCreated, deal: int, moves: Sequence[str]) -> Duel:
    """Only the moves that this process has not seen are replayed."""
    duel = _paused.pop(created.game_id(deal), None)
    if duel is None or duel.moves != moves[: len(duel.moves)]:
        players = [Player(name, bot=name) for name in created.fixture(deal).pairing]
        duel = Duel(f"{created.id}-{deal}", created.rules, players, created.seed(deal))
    for move in moves[len(duel.moves) :]:
        duel.move(move)
    return duel


def _pause(game_id: str, duel: Duel) -> None:
    _paused[game_id] = duel
    if len(_paused) > _MOST_PAUSED:
        del _paused[next(iter(_paused))]
