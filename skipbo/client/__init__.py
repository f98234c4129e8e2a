"""The Python client. It speaks HTTP alone, and imports nothing of the service."""

from skipbo.client.client import Client
from skipbo.client.errors import (
    ConflictError,
    ForbiddenError,
    InvalidRequestError,
    NotFoundError,
    SkipboError,
    UnauthorizedError,
    UnavailableError,
)
from skipbo.client.game import Game
from skipbo.client.match import Match
from skipbo.client.player import Player
from skipbo.client.shapes import Event, MatchView, View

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
