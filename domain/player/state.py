"""A registered player, and the id of its stream."""

from typing import NamedTuple

from domain.ids import hash_token


class RegisteredPlayer(NamedTuple):
    version: int
    name: str
    key_hash: str
    first_key_hash: str
    """It opens nothing once replaced, but tells a repeated registration from a rival's."""


def player_id(name: str) -> str:
    """Names that differ only in letter case are one player."""
    return hash_token(f"player:{name.lower()}")[:24]
