"""Ids and secret tokens. Only a token's hash is ever stored."""

import hashlib
import hmac
import re

ID_PATTERN = re.compile(r"[0-9a-f]{24}")


class Mint:
    """Derives ids and tokens from one secret, so that a retry can be handed the same ones.

    Stored ids depend on the wording of each `purpose`, so it never changes.
    """

    def __init__(self, secret: str) -> None:
        self._secret = secret

    def id(self, purpose: str) -> str:
        return keyed_hash(self._secret, f"id:{purpose}".encode())[:24]

    def token(self, purpose: str) -> str:
        return keyed_hash(self._secret, f"token:{purpose}".encode())[:40]


def keyed_hash(key: str, message: bytes) -> str:
    return hmac.digest(key.encode(), message, "sha256").hex()


def hash_token(token: str) -> str:
    """A fast hash is enough: a token is 160 random bits, not a password."""
    return hashlib.sha256(token.encode()).hexdigest()


def same_hash(token_hash: str | None, stored_hash: str | None) -> bool:
    if token_hash is None or stored_hash is None:
        return False
    return hmac.compare_digest(token_hash, stored_hash)
