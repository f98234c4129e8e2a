"""The streams of arenas, and the totals behind the leaderboard. Only add to these formats."""

from collections import Counter
from typing import Any

from redis import Redis

from domain.rules import Rules
from service.arenas.arena import (
    Arena,
    ArenaCancelled,
    ArenaCreated,
    ArenaEvent,
    DealScored,
    Pairing,
    replay_arena,
)
from service.arenas.scores import Outcome
from service.store.due import LOST_AFTER_MS
from service.store.entries import Entry
from service.store.keys import SHARDS, index_key
from service.store.streams import Kind

ARENAS_DUE = "arenas:due"
ARENAS_PUBLIC = "arenas:public"

_TYPES = {ArenaCreated: "created", DealScored: "deal_scored", ArenaCancelled: "cancelled"}

# KEYS: the totals, and what each arena has added to them. ARGV: an arena, then pair, points, ...
_COUNT = """#!lua
for i = 2, #ARGV, 2 do
  local mark = ARGV[1] .. ' ' .. ARGV[i]
  local new = ARGV[i + 1] - (redis.call('HGET', KEYS[2], mark) or 0)
  if new > 0 then
    redis.call('HINCRBY', KEYS[1], ARGV[i], new)
    redis.call('HSET', KEYS[2], mark, ARGV[i + 1])
  end
end
"""


def _encode(event: ArenaEvent) -> Entry:
    return Entry.of_fields(event, _TYPES[type(event)])


def _decode(entry: Entry) -> ArenaEvent:
    fields = entry.fields()
    match entry.type:
        case "created":
            return ArenaCreated(rules=Rules(**fields.pop("rules")), **fields)
        case "deal_scored":
            return DealScored(outcomes=list(map(_outcome, fields.pop("outcomes"))), **fields)
        case "cancelled":
            return ArenaCancelled(**fields)
    raise ValueError(f"unknown event type {entry.type}")


def _outcome(fields: dict[str, Any]) -> Outcome:
    return Outcome(fields["winner"], fields["margin"], tuple(fields["forfeited"]))


def _indexes(arena: Arena) -> dict[str, int]:
    """An arena that is over stays due until a worker has counted its last games."""
    waiting_since = min(arena.in_play.values(), default=arena.updated_at)
    scores = {ARENAS_DUE: waiting_since + LOST_AFTER_MS}
    if arena.created.public:
        scores[ARENAS_PUBLIC] = arena.created.at
    return scores


ARENAS = Kind[Arena, ArenaEvent]("arena", _encode, _decode, replay_arena, _indexes)


class RatedPoints:
    """The half points that each bot has taken from each other one, over all the arenas."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._count = redis.register_script(_COUNT)

    def count(self, arena: Arena) -> None:
        """Add what this arena has not yet added. It is harmless to do this twice, or late."""
        pairs = [(" ".join(pair), points) for pair, points in arena.rated_points.items()]
        if pairs:
            arena_id = arena.created.id
            self._count(_keys(arena_id[0]), [arena_id, *(part for pair in pairs for part in pair)])

    def totals(self) -> Counter[Pairing]:
        pipeline = self._redis.pipeline(transaction=False)
        for shard in SHARDS:
            pipeline.hgetall(_keys(shard)[0])
        totals: Counter[Pairing] = Counter()
        for shard_totals in pipeline.execute():
            for pair, points in shard_totals.items():
                winner, loser = pair.split()
                totals[winner, loser] += int(points)
        return totals

    def clear(self) -> None:
        for shard in SHARDS:
            self._redis.delete(*_keys(shard))


def _keys(shard: str) -> list[str]:
    return [index_key("ratings:points", shard), index_key("ratings:counted", shard)]
