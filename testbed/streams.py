"""Storing ready-made events, which the service itself has no way to do."""

from dataclasses import replace

from service.store.kinds import GAMES
from service.store.streams import Streams


def store_events(redis, id, events, kind=GAMES):
    """Start a stream with these events, and return its state. No worker is woken."""
    state, _ = Streams(redis, replace(kind, decide=lambda *_: events)).execute(id, None)
    return state
