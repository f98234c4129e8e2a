"""The examples in the OpenAPI document. They come from a game really played, so they stay true."""

from typing import Any

from domain.commands import MakeMove
from domain.decide import create, decide
from domain.evolve import replay
from domain.legality import legal_moves
from domain.redaction import redact
from domain.rules import resolve_rules
from domain.seating import Player, Setup
from domain.seeds import seeded_shuffle
from domain.views import view

_ID = "5f2c9a7e1b4d8c3a6e0f7b12"
_NOON = 1_769_860_800_000


def examples() -> dict[str, Any]:
    """By the name of the schema."""
    rules, shuffle = resolve_rules(2, stock_size=10), seeded_shuffle(42, 0)
    players = (Player("Ann"), Player("medium", bot="medium"))
    created = create(Setup(_ID, rules, shuffle(rules.deck)), players, _NOON)
    dealt = replay([created])
    move = legal_moves(dealt, 0)[0]
    moved = decide(dealt, MakeMove(0, move), _NOON + 4000, shuffle)
    return {
        "NewGame": {
            "rules": {"preset": "classic", "stock_size": 10},
            "seats": [{"name": "Ann"}, {"bot": "medium"}],
        },
        "CreatedGame": {
            "id": _ID,
            "tokens": ["ANNS_TOKEN", None],
            "host_token": "THE_HOSTS_TOKEN",
            "game": view(dealt, None),
        },
        "View": view(dealt, 0),
        "NewMove": {"move": move.notation, "version": 1},
        "EventPage": {"events": [redact(moved, 0, rules)], "version": 2},
        "Problem": {
            "type": "about:blank",
            "title": "Unprocessable Content",
            "status": 422,
            "code": "illegal_move",
            "detail": "Building pile 2 needs a 5, not a 9.",
        },
    }
