"""What anyone may see of an arena. A field is hidden unless it is listed here."""

from typing import Any

from domain.views import timestamp
from service.arenas.arena import Arena
from service.arenas.scores import pairing_view, standings

ArenaView = dict[str, Any]


def arena_view(arena: Arena) -> ArenaView:
    created = arena.created
    return {
        "id": created.id,
        "version": arena.version,
        "status": arena.status,
        "created_at": timestamp(created.at),
        "public": created.public,
        "rules": created.rules.options,
        "turn_seconds": created.turn_seconds,
        "entrants": [
            {
                "name": name,
                "registered": name in created.registered,
                "withdrawn": name in arena.withdrawn,
            }
            for name in created.names
        ],
        "games_planned": created.games * len(created.pairings),
        "games_played": sum(tally.games for tally in arena.tallies.values()),
        "pairings": [
            {
                **pairing_view(pairing, tally, created.rules.stock_size),
                "duplicate": not any(name in created.registered for name in pairing),
                "rated": created.is_rated(pairing),
            }
            for pairing, tally in arena.tallies.items()
        ],
        "standings": standings(arena.tallies),
    }
