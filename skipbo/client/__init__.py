"""The Python client of a Skip-Bo game service. Start with `Client`."""

# This folder is also built as `skipbo_client`, so its imports are relative.

from .arena import Arena
from .client import Client
from .errors import (
    ConflictError,
    CursorExpiredError,
    ForbiddenError,
    InvalidRequestError,
    NotFoundError,
    SkipboError,
    UnauthorizedError,
    UnavailableError,
)
from .game import Game
from .match import Match
from .player import Player
from .shapes import ArenaView, Event, FeedItem, FeedPage, Hint, MatchView, Review, View
from .user import User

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
