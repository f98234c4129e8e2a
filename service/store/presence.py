"""Whether any process of some role is running, and since when one has been without a break."""

import threading
from contextlib import suppress

from redis import Redis, RedisError

from service.clock import now

_BEAT_SECONDS = 0.5
_LAPSE_MS = 2000


class Presence:
    def __init__(self, redis: Redis, role: str) -> None:
        self._redis = redis
        self._key = f"skipbo:{{0}}:presence:{role}"
        self._withdrawn = threading.Event()
        self._beating = threading.Thread(target=self._beat, name=f"presence-{role}", daemon=True)

    def announce(self) -> None:
        """Count this process in, from now until it ends or withdraws."""
        self._beating.start()

    def withdraw(self) -> None:
        self._withdrawn.set()
        if self._beating.is_alive():
            self._beating.join()

    def since(self) -> int | None:
        """None if no such process is running."""
        began = self._redis.get(self._key)
        return None if began is None else int(began)

    def _beat(self) -> None:
        while not self._withdrawn.is_set():
            with suppress(RedisError):
                if not self._redis.pexpire(self._key, _LAPSE_MS):
                    self._redis.set(self._key, now(), nx=True, px=_LAPSE_MS)
            self._withdrawn.wait(_BEAT_SECONDS)
