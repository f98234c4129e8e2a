"""A registered player, who is seated by name and plays every game with one key."""

from typing import cast

from .connection import Connection
from .game import Game
from .shapes import View


class Player:
    """Get one from a `Client`."""

    def __init__(self, connection: Connection, key: str) -> None:
        self.key = key
        """Keep it: the server cannot show it again."""
        self._connection = connection

    def waiting(self, *, wait: float = 0) -> list[View]:
        """Your view of each game that awaits your move. With none, wait so many seconds for one."""
        return cast(list[View], self._connection.get("/v1/me/turns", self.key, wait=wait)["games"])

    def game(self, id: str) -> Game:
        """Act as your seat in a game."""
        return Game(self._connection, id, self.key)

    def rotate_key(self, *, idempotency_key: str | None = None) -> str:
        """Replace `key` with a new one, and return it. The old one stops working at once."""
        self.key = str(self._connection.make("/v1/me/key", self.key, {}, idempotency_key)["key"])
        return self.key
