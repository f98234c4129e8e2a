"""How much each client has asked of all the web processes lately.

A process counts by itself and shares its counts a few times a second. So a request costs no round
trip, and a client can get past its limit only by what it does between two of those.
"""

import math
import threading
import time
from collections import Counter, defaultdict

from redis import Redis

from domain.ids import hash_token
from service.clock import now
from service.connections.keys import key_of
from service.ephemeral.repeater import Repeater
from service.errors import RateLimitedError

WINDOW_SECONDS = 10
_SHARE_SECONDS = 0.1

_BACK_TO_BACK_SECONDS = 0.002
_ONE_ROUND_SECONDS = 1e-6
"""Under gevent, any sleep above zero lets every other connection that is ready run first."""
_REFUSAL_SECONDS = 0.005
"""A refusal is work too, so a client that ignores it gets only so many."""
_MOST_IN_LINE = 1000


class _Line:
    """One client's requests that are about to work, in this process."""

    def __init__(self) -> None:
        self.front = threading.Lock()
        self.length = 0
        self.busy_at = -math.inf


class RateLimits:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._lock = threading.Lock()
        self._window = 0
        self._spent = Counter[str]()
        self._unshared = Counter[str]()
        self._lines = defaultdict[str, _Line](_Line)
        self.sharing = Repeater(self.share, _SHARE_SECONDS)

    def take_turn(self, client: str, per_second: int) -> None:
        """Wait until the client may work. Raises RateLimitedError if its allowance is spent.

        Work is charged once it is done. So a busy client's requests start one at a time, with the
        other clients' between them: hundreds at once would all start before any was charged.
        """
        line = self._lines[client]
        if line.length >= _MOST_IN_LINE:
            raise RateLimitedError("Too many requests at once. Try again in 1 s.", 1)
        line.length += 1
        try:
            with line.front:
                if line.length > 1 or time.monotonic() - line.busy_at < _BACK_TO_BACK_SECONDS:
                    time.sleep(_ONE_ROUND_SECONDS)
                if seconds := self._seconds_to_wait(client, per_second):
                    time.sleep(_REFUSAL_SECONDS)
                    raise RateLimitedError(f"Too many requests. Try again in {seconds} s.", seconds)
        finally:
            line.length -= 1

    def charge(self, client: str, cost: int) -> None:
        with self._lock:
            self._turn_window()
            self._spent[client] += cost
            self._unshared[client] += cost
            self._lines[client].busy_at = time.monotonic()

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

    def _seconds_to_wait(self, client: str, per_second: int) -> int:
        with self._lock:
            seconds_left = self._turn_window()
            return seconds_left if self._spent[client] >= per_second * WINDOW_SECONDS else 0

    def _turn_window(self) -> int:
        """Start afresh if the window is over. Returns the seconds that the current one has left."""
        window, elapsed_ms = divmod(now(), 1000 * WINDOW_SECONDS)
        if window != self._window:
            self._window, self._spent, self._unshared = window, Counter(), Counter()
            for client in [name for name, line in list(self._lines.items()) if not line.length]:
                del self._lines[client]
        return WINDOW_SECONDS - elapsed_ms // 1000
