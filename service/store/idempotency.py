"""Idempotency keys: the same key and request get the same ids and tokens for a day.

No reply is kept. Redis holds a salt under the key's hash, and ids and tokens are derived from the
key and the salt. So Redis alone reveals no token, and a request that died halfway is finished by
its retry.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from redis import Redis

from domain.refusals import RefusalError
from service.errors import IdempotencyKeyReusedError
from service.store.keys import key_of
from service.tokens import Mint, hash_token, keyed_hash

KEPT_SECONDS = 24 * 60 * 60


@contextmanager
def minting(redis: Redis, key: str | None, request: bytes) -> Iterator[Mint]:
    """The mint for a request. If the request is refused, its key stays unused."""
    if key is None:
        yield Mint()
        return
    name = key_of("idempotency", hash_token(key))
    claim = f"{keyed_hash(key, b'request:' + request)} {secrets.token_hex(16)}"
    held = str(redis.set(name, claim, nx=True, get=True, ex=KEPT_SECONDS) or claim)
    fingerprint, salt = held.split()
    if not claim.startswith(fingerprint):
        raise IdempotencyKeyReusedError(
            "This Idempotency-Key was used for a different request. Send a new key."
        )
    try:
        yield Mint(keyed_hash(key, f"salt:{salt}".encode()))
    except RefusalError:
        if held == claim:
            redis.delete(name)
        raise
