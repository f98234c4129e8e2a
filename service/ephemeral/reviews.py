"""Reviews of finished games, whole or in the making. Each is kept for a week."""

from collections.abc import Mapping
from typing import Any

import orjson
from redis import Redis

from service.connections.keys import key_of

_KEPT_SECONDS = 7 * 24 * 60 * 60
_LOST_SECONDS = 20


class Reviews:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def key(self, game_id: str) -> str:
        """Also the channel that announces the review's end."""
        return key_of("review", game_id)

    def find(self, game_id: str) -> Any:
        return orjson.loads(self._redis.get(self.key(game_id)) or "null")

    def start(self, game_id: str, review: Mapping[str, object]) -> None:
        """Unless there is one."""
        self._redis.set(self.key(game_id), orjson.dumps(review), nx=True, ex=_KEPT_SECONDS)

    def replace(self, game_id: str, review: Mapping[str, object]) -> None:
        """Unless it is gone. A failure is kept only briefly, so that it can be asked for again."""
        seconds = _LOST_SECONDS if review["status"] == "failed" else _KEPT_SECONDS
        self._redis.set(self.key(game_id), orjson.dumps(review), xx=True, ex=seconds)
        if review["status"] != "pending":
            self._redis.publish(self.key(game_id), "")

    def mark_queued(self, game_id: str, *, unless_queued: bool) -> bool:
        """The mark lapses, so that a lost job is queued again."""
        mark = f"{self.key(game_id)}:job"
        return bool(self._redis.set(mark, 1, nx=unless_queued, ex=_LOST_SECONDS))

    def delete(self, game_id: str) -> None:
        self._redis.delete(self.key(game_id))
