"""The streams of matches. Add to this format, and change nothing in it."""

from domain.effects import Reason, Result
from domain.matches import GameScored, Match, MatchCreated, MatchEvent, replay_match
from service.store.entries import Entry
from service.store.streams import Kind


def _encode(event: MatchEvent) -> Entry:
    return Entry.of_fields(event, "created" if isinstance(event, MatchCreated) else "game_scored")


def _decode(entry: Entry) -> MatchEvent:
    fields = entry.fields()
    match entry.type:
        case "created":
            return MatchCreated(**fields)
        case "game_scored":
            result, winners = fields.pop("result"), fields.pop("winners")
            return GameScored(
                **fields,
                result=Result(
                    Reason(result["reason"]), tuple(result["winners"]), tuple(result["points"])
                ),
                winners=None if winners is None else tuple(winners),
            )
    raise ValueError(f"unknown event type {entry.type}")


MATCHES = Kind[Match, MatchEvent]("match", _encode, _decode, replay_match)
