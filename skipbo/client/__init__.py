"""The Python client of a Skip-Bo game service. Start with `Client`."""

# This folder is also built as `skipbo_client`, so its imports are relative.

from .client import Client
from .errors import (
    ConflictError,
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
from .shapes import Event, MatchView, View

__all__ = [
    "Client",
    "ConflictError",
    "Event",
    "ForbiddenError",
    "Game",
    "InvalidRequestError",
    "Match",
    "MatchView",
    "NotFoundError",
    "Player",
    "SkipboError",
    "UnauthorizedError",
    "UnavailableError",
    "View",
]
