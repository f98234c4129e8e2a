"""Reading an index, which is spread over the shards, as one list."""

from collections.abc import Iterable
from typing import NamedTuple

from redis import Redis

from service.store.keys import SHARDS, index_key


class Listed(NamedTuple):
    score: int
    id: str


def shard_keys(*indexes: str) -> list[str]:
    return [index_key(index, shard) for index in indexes for shard in SHARDS]


def lowest(redis: Redis, index: str, count: int) -> list[Listed]:
    pipeline = redis.pipeline(transaction=False)
    for key in shard_keys(index):
        pipeline.zrange(key, 0, count - 1, withscores=True)
    return sorted(_merged(pipeline.execute()))[:count]


def highest(redis: Redis, indexes: Iterable[str], count: int, below: Listed | None) -> list[Listed]:
    """The top of several indexes together, or the page that follows `below`."""
    pipeline = redis.pipeline(transaction=False)
    for key in shard_keys(*indexes):
        ceiling = f"({below.score}" if below else "+inf"
        pipeline.zrevrangebyscore(key, ceiling, "-inf", start=0, num=count, withscores=True)
        if below:
            pipeline.zrangebyscore(key, below.score, below.score, withscores=True)
    found = (listed for listed in _merged(pipeline.execute()) if not below or listed < below)
    return sorted(found, reverse=True)[:count]


def _merged(replies: list[list[tuple[str, float]]]) -> set[Listed]:
    return {Listed(int(score), id) for reply in replies for id, score in reply}
