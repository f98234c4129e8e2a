"""An arena's events."""

import orjson

from domain.arena.events import ArenaCancelled, ArenaCreated, ArenaEvent, DealScored
from domain.arena.scores import Outcome
from domain.arena.setup import ArenaSetup
from service.store.codecs.rules import RULES
from service.store.codecs.shapes import TUPLE, Field, JsonCodec, Shape, as_json, tuple_of
from service.store.entries import Entry

_SETUP = Shape(
    ArenaSetup,
    id=Field("id"),
    names=Field("names", TUPLE),
    registered=Field("registered", TUPLE),
    rated=Field("rated", TUPLE),
    rules=Field("rules", RULES.form),
    games=Field("games"),
    deals_at_once=Field("deals_at_once"),
    turn_seconds=Field("turn_seconds"),
    public=Field("public"),
    host_hash=Field("host_hash"),
    secret=Field("secret"),
    games_at_once=Field("games_at_once", default=4),
)
_OUTCOME = Shape(
    Outcome, winner=Field("winner"), margin=Field("margin"), forfeited=Field("forfeited", TUPLE)
)
_LATER_EVENTS = JsonCodec(
    deal_scored=Shape(
        DealScored,
        deal=Field("deal"),
        outcomes=Field("outcomes", tuple_of(_OUTCOME.form)),
        walkover=Field("walkover", default=False),
    ),
    cancelled=Shape(ArenaCancelled),
)


def encode(event: ArenaEvent) -> Entry:
    if isinstance(event, ArenaCreated):
        return Entry.new(event.version, event.at, "created", as_json(_SETUP.write(event.setup)))
    return _LATER_EVENTS.encode(event)


def decode(entry: Entry) -> ArenaEvent:
    if entry.type == "created":
        return ArenaCreated(*entry.version_and_time(), _SETUP.read(orjson.loads(entry.data)))
    event: ArenaEvent = _LATER_EVENTS.decode(entry)
    return event
