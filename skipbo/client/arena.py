"""An arena, in which a server's workers pit bots against each other."""

from typing import cast

from .connection import WAIT_SECONDS, Connection, path_of
from .shapes import ArenaView


class Arena:
    """Get one from a `Client`."""

    def __init__(self, connection: Connection, id: str, token: str | None) -> None:
        self.id = id
        self.token = token
        """The host's, or None."""
        self._connection = connection
        self._path = path_of("arenas", id)

    def __repr__(self) -> str:
        return f"<Arena {self.id}>"

    def look(self) -> ArenaView:
        """Its progress, and its results so far."""
        return cast(ArenaView, self._connection.get(self._path))

    def wait(self) -> ArenaView:
        """Its results, once it has finished or been cancelled."""
        while True:
            arena: ArenaView = self._connection.get(self._path, wait=WAIT_SECONDS)
            if arena["status"] != "running":
                return arena

    def cancel(self) -> ArenaView:
        """As the host, stop it. The results so far stand."""
        return cast(ArenaView, self._connection.post(f"{self._path}/cancel", self.token))
