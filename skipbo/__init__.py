"""The Python client of a Skip-Bo game service. Start with `Client`; docs/client.md has the rest."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Arena",
    "ArenaView",
    "Client",
    "ConflictError",
    "CursorExpiredError",
    "Event",
    "FeedItem",
    "FeedPage",
    "ForbiddenError",
    "Game",
    "Hint",
    "InvalidRequestError",
    "Match",
    "MatchView",
    "NotFoundError",
    "Player",
    "Review",
    "SkipboError",
    "UnauthorizedError",
    "UnavailableError",
    "User",
    "View",
]

if TYPE_CHECKING:
    from skipbo.client import (
        Arena,
        ArenaView,
        Client,
        ConflictError,
        CursorExpiredError,
        Event,
        FeedItem,
        FeedPage,
        ForbiddenError,
        Game,
        Hint,
        InvalidRequestError,
        Match,
        MatchView,
        NotFoundError,
        Player,
        Review,
        SkipboError,
        UnauthorizedError,
        UnavailableError,
        User,
        View,
    )
else:
    # Lazily: the web server imports this package before gevent has patched ssl and socket.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("skipbo.client"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
