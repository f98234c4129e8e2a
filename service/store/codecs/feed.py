"""A feed item, as one line of JSON. Every move writes one, so what is empty is left out."""

from typing import Any

import orjson

from domain.feed import Item


def encode(item: Item) -> bytes:
    stored: dict[str, Any] = {"at": item.at, "users": item.user_refs}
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


def decode(text: str) -> Item:
    """Raises ValueError, LookupError or TypeError for what is no item."""
    stored = orjson.loads(text)
    at, event = stored["at"], stored.get("event")
    return Item(
        (event or stored)["type"],
        at,
        event,
        stored.get("game"),
        stored.get("match"),
        stored.get("metadata", {}),
        stored["users"],
    )
