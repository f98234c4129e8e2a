"""A match's state is the replay of its events."""

from domain.match.events import MatchCreated, MatchEvent
from domain.match.state import Match


def evolve(match: Match | None, event: MatchEvent) -> Match:
    if isinstance(event, MatchCreated):
        return Match(event)
    if match is None:
        raise ValueError("A match's first event is its creation.")
    return match._replace(sheet=(*match.sheet, event))
