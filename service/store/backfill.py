"""Entering games in the `all:*` indexes, which the first release did not keep.

It did keep `activity`, which lists every game. So a shard is complete when the two have as many.
"""

import random

from redis import Redis

from domain.game.state import Status
from domain.ids import ID_PATTERN
from service.connections.keys import SHARDS, index_key, key_of
from service.connections.scripts import script
from service.store.inspection import DamageError, Inspector
from service.store.kinds import GAMES
from service.store.projections.games import ACTIVITY, all_index

_UNREADABLE = "all:unreadable"
"""No list shows these. They are only counted."""

ALL_INDEXES = (*map(all_index, Status), _UNREADABLE)

_SHORTEST_PLAN = 1000

# KEYS: `activity`, then the others. These are scripts so that no append comes in between.
_SHORTFALL = """
local count = read('ZCARD', KEYS[1])
for i = 2, #KEYS do count = count - read('ZCARD', KEYS[i]) end
return count
"""
# Returns the games that are lacking, then lists of strays: not in `activity`, or entered twice.
_DIFFERENCES = """
local lists = {read('ZDIFF', #KEYS, unpack(KEYS))}
for i = 2, #KEYS do
  lists[#lists + 1] = read('ZDIFF', 2, KEYS[i], KEYS[1])
  for j = i + 1, #KEYS do lists[#lists + 1] = read('ZINTER', 2, KEYS[i], KEYS[j]) end
end
return lists
"""


class Backfill:
    def __init__(self, redis: Redis) -> None:
        self._inspector = Inspector(redis)
        self._shortfall = script(redis, _SHORTFALL, when_full=True)
        self._differences = script(redis, _DIFFERENCES, when_full=True)
        self._plans: dict[str, list[str]] = {}

    def is_complete(self, shard: str) -> bool:
        return not self._shortfall(_keys(shard))

    def advance(self, most: int) -> int:
        """Enter up to that many games, and say about how many are left: 0 only if none is."""
        left = 0
        for shard in SHARDS:
            shortfall = self._shortfall(_keys(shard))
            while most and (plan := self._plan(shard, shortfall)):
                self._settle(shard, plan.pop())
                most -= 1
                shortfall = self._shortfall(_keys(shard))
            left += abs(shortfall) or len(self._plan(shard, 0))
        return left

    def _plan(self, shard: str, shortfall: int) -> list[str]:
        """The games to settle, last first. It is kept, since it takes a pass over the shard."""
        if not shortfall and shard not in self._plans:
            return []
        # Once the counts have differed, only that pass is proof: a stray can make up the number.
        if not shortfall or not self._plans.get(shard):
            lacking, *strays = self._differences(_keys(shard))
            random.shuffle(lacking)  # So that processes share the work.
            some = lacking[: max(_SHORTEST_PLAN, len(lacking) // 4)]
            self._plans[shard] = some + [id for ids in strays for id in ids]
        return self._plans[shard] or self._plans.pop(shard)

    def _settle(self, shard: str, id: str) -> None:
        """If the game moves on meanwhile, the counts still differ and it is planned again."""
        places, ends = self._places(shard, id)
        for index in (ACTIVITY, *ALL_INDEXES):
            key, wanted = index_key(index, shard), places.get(index)
            if self._inspector.score(key, id) != wanted:
                self._inspector.mend(key, id, wanted, ends)

    def _places(self, shard: str, id: str) -> tuple[dict[str, int], dict[str, str]]:
        """Where it belongs, and where its stream must still end for that to hold."""
        if not ID_PATTERN.fullmatch(id) or id[0] != shard:
            return {}, {}
        try:
            stream = self._inspector.read_stream(GAMES, id)
        except DamageError:  # It keeps its place in `activity`, so that it still expires.
            active = self._inspector.score(index_key(ACTIVITY, shard), id)
            return {} if active is None else {ACTIVITY: int(active), _UNREADABLE: 0}, {}
        if stream is None:
            return {}, {key_of(GAMES.name, id): ""}
        return dict(GAMES.indexes(stream.state)), {stream.key: stream.last_entry}


def _keys(shard: str) -> list[str]:
    return [index_key(index, shard) for index in (ACTIVITY, *ALL_INDEXES)]
