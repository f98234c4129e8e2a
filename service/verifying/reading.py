"""Reading a stream past every cache, and saying where it is damaged."""

from typing import Any, NamedTuple

from redis import Redis, ResponseError

from service.store.arenas import ARENAS
from service.store.entries import Entry
from service.store.games import GAMES
from service.store.keys import key_of
from service.store.matches import MATCHES
from service.store.players import PLAYERS
from service.store.streams import Kind

KINDS: dict[str, Kind[Any, Any]] = {kind.name: kind for kind in (GAMES, MATCHES, ARENAS, PLAYERS)}


class DamageError(Exception):
    """Its text holds versions and names of types, never what is stored: that may be a hand."""


class Stream(NamedTuple):
    kind: Kind[Any, Any]
    id: str
    last_entry: str
    events: list[Any]
    state: Any

    @property
    def key(self) -> str:
        return key_of(self.kind.name, self.id)


def read_stream(redis: Redis, kind: Kind[Any, Any], id: str) -> Stream | None:
    """None if there is no such stream. Raises DamageError."""
    key = key_of(kind.name, id)
    if (held := redis.type(key)) not in ("stream", "none"):
        raise DamageError(f"the key holds a {held!s}, not a stream")
    try:
        counts = redis.xinfo_stream(key)
    except ResponseError as error:
        if "no such key" in str(error):
            return None
        raise
    # For a day, an empty stream holds a deleted game's id. It is the only stream that expires.
    if not counts["length"] and redis.ttl(key) != -1:
        return None
    if removed := counts["entries-added"] - counts["length"]:
        raise DamageError(f"{removed} of its entries have been removed")
    entries: Any = redis.xrange(key)
    if not entries:
        return None
    events = [_event(kind, version, *entry) for version, entry in enumerate(entries, 1)]
    try:
        return Stream(kind, id, entries[-1][0], events, kind.replay(events, None))
    except Exception as error:
        raise DamageError(f"its events do not replay ({type(error).__name__})") from None


def _event(kind: Kind[Any, Any], version: int, entry_id: str, fields: dict[str, str]) -> Any:
    try:
        event = kind.decode(Entry.read(entry_id, fields))
    except Exception as error:
        raise DamageError(
            f"version {version} is unreadable, or from a newer release ({type(error).__name__})"
        ) from None
    if event.version != version:
        raise DamageError(f"version {event.version} stands where version {version} belongs")
    return event
