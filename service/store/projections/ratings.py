"""The totals behind the leaderboard."""

from collections import Counter

from redis import Redis

from domain.arena.setup import Pairing
from domain.arena.state import Arena
from service.connections.keys import SHARDS, index_key
from service.connections.scripts import script

# KEYS: the totals, and what each arena has added to them. ARGV: an arena, then pair, points, ...
_COUNT = """
for i = 2, #ARGV, 2 do
  local mark = ARGV[1] .. ' ' .. ARGV[i]
  local new = ARGV[i + 1] - (read('HGET', KEYS[2], mark) or 0)
  if new > 0 then
    write('HSET', KEYS[1], ARGV[i], new + (read('HGET', KEYS[1], ARGV[i]) or 0))
    write('HSET', KEYS[2], mark, ARGV[i + 1])
  end
end
"""


class RatedPoints:
    """The half points that each bot has taken from each other one, over all the arenas."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._count = script(redis, _COUNT)

    def count(self, arena: Arena) -> None:
        """Add what this arena has not yet added. It is harmless to do this twice, or late."""
        pairs = [(" ".join(pair), points) for pair, points in arena.rated_points.items()]
        if pairs:
            arena_id = arena.setup.id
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
