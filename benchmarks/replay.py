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

from redis import Redis

from domain.game.events import Event
from domain.game.redaction import redact
from domain.ids import hash_token
from service.connections.clients import connect
from service.connections.keys import key_of
from service.store.kinds import GAMES
from service.store.streams import Streams
from testbed.games import played_game
from testbed.processes import RedisServer
from testbed.streams import store_events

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


def cpu_ms(redis: Redis, action: Callable[[], object]) -> float:
    """This process's median, plus Redis's mean."""

    def redis_seconds() -> float:
        used = redis.info("cpu")
        return used["used_cpu_sys"] + used["used_cpu_user"]

    redis_before, own = redis_seconds(), []
    for _ in range(REPEATS):
        began = time.process_time()
        action()
        own.append(time.process_time() - began)
    return 1000 * (statistics.median(own) + (redis_seconds() - redis_before) / REPEATS)


def measure(redis: Redis) -> dict[str, float]:
    events = game_of_300_moves()
    rules = store_events(redis, GAME_ID, events).rules
    for event in events:
        redis.xadd("peer", {"event": json.dumps(redact(event, 0, rules))})
    replay_ms = cpu_ms(redis, lambda: Streams(redis, GAMES).load(GAME_ID))
    peer_ms = cpu_ms(redis, lambda: [json.loads(e["event"]) for _, e in redis.xrange("peer")])
    stored = redis.memory_usage(key_of("game", GAME_ID), samples=0)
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
        closing(connect(server.url)) as redis,
    ):
        print(json.dumps(measure(redis), indent=2))
