"""A feed item, as JSON. Every move writes one, so what is empty is left out."""

from random import getrandbits
from typing import Any

import orjson

from domain.feed import Item


def encode(item: Item) -> bytes:
    """With a random stamp. A restore or a failover can hand out its number again, but not that."""
    stored: dict[str, Any] = {"stamp": getrandbits(32) or 1, "at": item.at, "users": item.user_refs}
    if item.event:
        stored["event"] = item.event
    else:
        stored["type"] = item.type
    if item.game_id:
        stored["game"] = item.game_id
    if item.match_id:
        stored["match"] = item.match_id
    if item.metadata:
        stored["metadata"] = item.metadata
    return orjson.dumps(stored)


def decode(text: str) -> tuple[int, Item]:
    """Its stamp, and the item. Raises ValueError, LookupError or TypeError for what is no item."""
    stored = orjson.loads(text)
    at, event = stored["at"], stored.get("event")
    return stored["stamp"], Item(
        (event or stored)["type"],
        at,
        event,
        stored.get("game"),
        stored.get("match"),
        stored.get("metadata", {}),
        stored["users"],
    )
