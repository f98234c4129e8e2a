"""How much each client has asked of all the web processes lately.

A process counts by itself and shares its counts a few times a second. So a request costs no round
trip, and a client can get past its limit only by what it does between two of those.
"""

import math
import threading
from collections import Counter

from redis import Redis

from domain.ids import hash_token
from service.clock import now
from service.connections.keys import key_of
from service.ephemeral.repeater import Repeater
from service.errors import RateLimitedError

WINDOW_SECONDS = 10
_SHARE_SECONDS = 0.1


class RateLimits:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._lock = threading.Lock()
        self._window = 0
        self._spent = Counter[str]()
        self._unshared = Counter[str]()
        self.sharing = Repeater(self.share, _SHARE_SECONDS)

    def charge(self, client: str, cost: int, per_second: int) -> None:
        """Raises RateLimitedError if the client has spent this window's allowance."""
        window, elapsed_ms = divmod(now(), 1000 * WINDOW_SECONDS)
        with self._lock:
            if window != self._window:
                self._window, self._spent, self._unshared = window, Counter(), Counter()
            if self._spent[client] >= per_second * WINDOW_SECONDS:
                seconds = math.ceil(WINDOW_SECONDS - elapsed_ms / 1000)
                raise RateLimitedError(f"Too many requests. Try again in {seconds} s.", seconds)
            self._spent[client] += cost
            self._unshared[client] += cost

    def share(self) -> None:
        with self._lock:
            window, costs, self._unshared = self._window, self._unshared, Counter()
        if not costs:
            return
        pipeline = self._redis.pipeline(transaction=False)
        for client, cost in costs.items():
            key = key_of("rate", hash_token(f"{client}:{window}")[:24])
            pipeline.incrby(key, cost)
            pipeline.expire(key, 2 * WINDOW_SECONDS)
        totals = pipeline.execute()[::2]
        with self._lock:
            if window == self._window:
                for client, total in zip(costs, totals, strict=True):
                    self._spent[client] = total + self._unshared[client]
