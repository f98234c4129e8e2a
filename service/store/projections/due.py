"""The due index: the games that wait for a worker, scored by when the sweeper should step in."""

from itertools import compress

from redis import Redis

from service.connections.keys import SHARDS, index_key
from service.connections.scripts import script

DUE = "due"

LOST_AFTER_MS = 2000
"""A job that has shown no progress for this long is taken to be lost."""

LONGEST_PUT_OFF_MS = 600_000

_CLAIMS_PER_SHARD = 200

_CLAIM = """
local ids = read('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, id in ipairs(ids) do write('ZADD', KEYS[1], ARGV[2], id) end
return ids
"""


class DueIndex:
    def __init__(self, redis: Redis, index: str = DUE) -> None:
        self._redis = redis
        self._index = index
        self._claim = script(redis, _CLAIM)

    def claim(self, now: int) -> list[str]:
        """The overdue games. Each is put off a little, so that only one sweeper gets it.

        It stays in the index until an append takes it out, so a claim can be lost too.
        """
        args = [now, now + LOST_AFTER_MS, _CLAIMS_PER_SHARD]
        keys = [index_key(self._index, shard) for shard in SHARDS]
        # Nearly always there is none, which one round trip can tell.
        pipeline = self._redis.pipeline(transaction=False)
        for key in keys:
            pipeline.zcount(key, "-inf", now)
        return [id for key in compress(keys, pipeline.execute()) for id in self._claim([key], args)]

    def put_off(self, id: str, until: int) -> None:
        """Only if it is listed, and never to an earlier time."""
        self._redis.zadd(index_key(self._index, id[0]), {id: until}, xx=True, gt=True)

    def drop(self, game_id: str) -> None:
        self._redis.zrem(index_key(self._index, game_id[0]), game_id)
