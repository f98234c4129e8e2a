"""The indexes that list a user, and the way from a game's reference to a user's stream."""

import threading
from typing import Any

from cachetools import LRUCache
from redis import Redis

from domain.user.state import User
from service.connections.keys import index_key
from service.store.projections.due import LOST_AFTER_MS

USERS_DUE = "users:due"

_CACHE_SIZE = 10_000


def indexes(user: User) -> dict[str, int]:
    scores = {_ref_index(user.ref): 0}
    if user.erased:
        scores[USERS_DUE] = user.updated_at + LOST_AFTER_MS
    elif user.lapses_at:
        scores[USERS_DUE] = user.lapses_at
    return scores


class UserRefs:
    """A reference starts with its stream's hash tag, and has an index with that one member."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._cache = LRUCache[str, str](_CACHE_SIZE)
        self._lock = threading.Lock()

    def account_id(self, ref: str) -> str | None:
        """The stream that has or once had this reference."""
        with self._lock:
            if known := self._cache.get(ref):
                return known
        members: Any = self._redis.zrange(index_key(_ref_index(ref), ref[0]), 0, 0)
        if not members:
            return None
        with self._lock:
            self._cache[ref] = members[0]
        return str(members[0])


def _ref_index(ref: str) -> str:
    return f"user:{ref}"
