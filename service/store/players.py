"""The streams of registered players: one event for each key that a player has been given."""

from collections.abc import Sequence
from dataclasses import dataclass

from service.store.entries import Entry
from service.store.streams import Kind
from service.tokens import hash_token


@dataclass(frozen=True, slots=True)
class KeyIssued:
    """The latest of these is all there is to know of a player."""

    version: int
    at: int
    name: str
    key_hash: str


def player_id(name: str) -> str:
    """Names that differ only in letter case are one player."""
    return hash_token(f"player:{name.lower()}")[:24]


def _decode(entry: Entry) -> KeyIssued:
    if entry.type != "key_issued":
        raise ValueError(f"unknown event type {entry.type}")
    return KeyIssued(**entry.fields())


def _latest(events: Sequence[KeyIssued], _: KeyIssued | None) -> KeyIssued:
    return events[-1]


PLAYERS = Kind[KeyIssued, KeyIssued](
    "player", lambda event: Entry.of_fields(event, "key_issued"), _decode, _latest
)
