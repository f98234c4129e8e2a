"""Idempotency keys: the same key and request get the same ids and tokens for a day.

No reply is kept. Redis holds a salt under the key's hash, and ids and tokens are derived from the
key and the salt. So Redis alone reveals no token, and a request that died halfway is finished by
its retry.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from redis import Redis

from domain.ids import Mint, hash_token, keyed_hash
from domain.refusals import RefusalError
from service.connections.keys import key_of
from service.errors import IdempotencyKeyReusedError

KEPT_SECONDS = 24 * 60 * 60


class IdempotencyKeys:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    @contextmanager
    def mint(self, key: str | None, request: bytes) -> Iterator[Mint]:
        """The mint for a request. If the request is refused, its key stays unused."""
        if key is None:
            yield Mint(secrets.token_hex(32))
            return
        name = key_of("idempotency", hash_token(key))
        claim = f"{keyed_hash(key, b'request:' + request)} {secrets.token_hex(16)}"
        held = str(self._redis.set(name, claim, nx=True, get=True, ex=KEPT_SECONDS) or claim)
        fingerprint, salt = held.split()
        if not claim.startswith(fingerprint):
            raise IdempotencyKeyReusedError(
                "This Idempotency-Key was used for a different request. Send a new key."
            )
        try:
            yield Mint(keyed_hash(key, f"salt:{salt}".encode()))
        except RefusalError:
            if held == claim:
                self._redis.delete(name)
            raise
