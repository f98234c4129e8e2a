"""Places in the feed. A cursor is one for each shard, packed into a word."""

import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from typing import NamedTuple, Self

from service.connections.keys import SHARDS

CURSOR_PATTERN = "[A-Za-z0-9_-]{192}"

_PLACE = struct.Struct(">BII")
"""A number's high byte, its low four, and a stamp."""


class Place(NamedTuple):
    """Just after an item of one shard."""

    number: int = 0
    stamp: int = 0
    """0 if it is not known, as for the place before the oldest item kept."""


class Cursor:
    """It is kept packed, since a page has its text for each of a thousand items."""

    def __init__(self, text: str) -> None:
        self._packed = bytearray(urlsafe_b64decode(text))

    @classmethod
    def at(cls, places: Iterable[Place]) -> Self:
        packed = (_PLACE.pack(*divmod(number, 2**32), stamp) for number, stamp in places)
        return cls(urlsafe_b64encode(b"".join(packed)).decode())

    def __getitem__(self, shard: str) -> Place:
        high, low, stamp = _PLACE.unpack_from(self._packed, _offset(shard))
        return Place(high * 2**32 + low, stamp)

    def __setitem__(self, shard: str, place: Place) -> None:
        _PLACE.pack_into(self._packed, _offset(shard), *divmod(place.number, 2**32), place.stamp)

    def __str__(self) -> str:
        return urlsafe_b64encode(self._packed).decode()


def _offset(shard: str) -> int:
    return _PLACE.size * SHARDS.index(shard)
