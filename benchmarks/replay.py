"""What a stored 300-move game costs: CPU for a cold replay, and memory in Redis.

The peer is the plain way to store events: a JSON object each, which is only read and parsed.
"""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import count

from domain.events import Event
from domain.redaction import redact
from service.backend import Backend
from service.settings import Settings
from service.store.games import GAMES
from service.store.streams import Streams
from service.tokens import hash_token
from tests.support.games import played_game
from tests.support.processes import RedisServer

GAME_ID = "be" * 12
MOVES = 300
REPEATS = 300


def game_of_300_moves() -> list[Event]:
    """A finished classic game between two people, who happen to play as `greedy` does."""
    games = (played_game(game_id=GAME_ID, seed=seed) for seed in count())
    created, *moves = next(events for events in games if len(events) == MOVES + 1)
    players = tuple(
        replace(player, bot=None, token_hash=hash_token(player.name)) for player in created.players
    )
    setup = replace(created.setup, host_hash=hash_token("host"))
    return [replace(created, players=players, setup=setup), *moves]


def cpu_ms(backend: Backend, action: Callable[[], object]) -> float:
    """This process's median, plus Redis's mean."""

    def redis_seconds() -> float:
        used = backend.redis.info("cpu")
        return used["used_cpu_sys"] + used["used_cpu_user"]

    redis_before, own = redis_seconds(), []
    for _ in range(REPEATS):
        began = time.process_time()
        action()
        own.append(time.process_time() - began)
    return 1000 * (statistics.median(own) + (redis_seconds() - redis_before) / REPEATS)


def measure(backend: Backend) -> dict[str, float]:
    redis, events = backend.redis, game_of_300_moves()
    rules = backend.games.create(GAME_ID, events).rules
    for event in events:
        redis.xadd("peer", {"event": json.dumps(redact(event, 0, rules))})
    replay_ms = cpu_ms(backend, lambda: Streams(redis, GAMES).load(GAME_ID))
    peer_ms = cpu_ms(backend, lambda: [json.loads(e["event"]) for _, e in redis.xrange("peer")])
    stored = redis.memory_usage(backend.games.key(GAME_ID), samples=0)
    peer_stored = redis.memory_usage("peer", samples=0)
    return {
        "cold_replay_cpu_ms": round(replay_ms, 2),
        "cpu_over_peer": round(replay_ms / peer_ms, 2),
        "stored_bytes": stored,
        "bytes_over_peer": round(stored / peer_stored, 2),
    }


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(folder) as server,
        closing(Backend(Settings(server.url))) as backend,
    ):
        print(json.dumps(measure(backend), indent=2))
