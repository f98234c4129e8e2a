"""The streams and long polls that each client holds open, across all the web processes.

Each has a lease that its process renews, so those of a killed process lapse by themselves.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress

from redis import Redis, RedisError

from domain.ids import hash_token
from service.clock import now
from service.connections.keys import key_of
from service.connections.scripts import script
from service.ephemeral.repeater import Repeater
from service.errors import RateLimitedError

MOST_IN_A_PROCESS = 8000
"""Below the connections that a process accepts, so that there is always room for a move."""

_LEASE_MS = 60_000
_RENEW_SECONDS = 20
_RETRY_SECONDS = 5

_TAKE = """
local key, lease, now, lease_ms, most = KEYS[1], ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local is_repeat = read('ZSCORE', key, lease)
if not is_repeat and read('ZCOUNT', key, '(' .. now, '+inf') >= most then return 0 end
write('ZREMRANGEBYSCORE', key, '-inf', now)
write('ZADD', key, now + lease_ms, lease)
write('PEXPIRE', key, lease_ms)
return 1
"""


class Leases:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._take = script(redis, _TAKE)
        self._keys_by_lease: dict[str, str | None] = {}
        self.renewing = Repeater(self.renew, _RENEW_SECONDS)

    def count(self) -> int:
        """How many are open in this process."""
        return len(self._keys_by_lease)

    def take(self, client: str, most: int | None) -> Callable[[], None]:
        """Returns the function that lets go. Raises RateLimitedError past either limit."""
        if self.count() >= MOST_IN_A_PROCESS:
            raise RateLimitedError("This server has no room for another stream.", _RETRY_SECONDS)
        lease = secrets.token_hex(8)
        key = None if most is None else key_of("holds", hash_token(client)[:24])
        if key and most and not self._take([key], [lease, now(), _LEASE_MS, most]):
            raise RateLimitedError(
                f"You have {most} streams and long polls open. Close one first.", _RETRY_SECONDS
            )
        self._keys_by_lease[lease] = key
        return lambda: self._let_go(lease)

    def renew(self) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for lease, key in list(self._keys_by_lease.items()):
            if key:
                pipeline.zadd(key, {lease: now() + _LEASE_MS}, xx=True)
                pipeline.pexpire(key, _LEASE_MS)
        pipeline.execute()

    def _let_go(self, lease: str) -> None:
        if key := self._keys_by_lease.pop(lease, None):
            with suppress(RedisError):
                self._redis.zrem(key, lease)
