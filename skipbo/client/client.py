"""The way in to a server's games, matches and players."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from .connection import Connection
from .game import Game
from .match import Match
from .player import Player
from .shapes import NewSeat, View

_PAGE = 100


class Client:
    """A server's API. Threads can share one. An option left as None takes the server's default.

    A request that meets an outage is sent again for up to `retry_seconds`, and takes effect once.
    `operator_key` is for a server that lets only its operator make games.
    """

    def __init__(
        self,
        server: str = "http://127.0.0.1:8000",
        *,
        operator_key: str | None = None,
        retry_seconds: float = 60,
    ) -> None:
        self._connection = Connection(server, operator_key, retry_seconds)
        self.server = self._connection.server

    def __repr__(self) -> str:
        return f"<Client {self.server}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close its connections, as leaving a `with` does."""
        self._connection.close()

    def create(
        self,
        seats: Sequence[NewSeat],
        *,
        rules: str | Mapping[str, Any] | None = None,
        seed: int | None = None,
        deck: Sequence[str] | None = None,
        turn_seconds: float | None = None,
        public: bool | None = None,
        hints: bool | None = None,
    ) -> Game:
        """A new game, which you host. Play a named seat through its `seat(number)`."""
        created = self._connection.create(
            "/v1/games",
            seats=seats,
            rules=rules,
            seed=seed,
            deck=deck,
            turn_seconds=turn_seconds,
            public=public,
            hints=hints,
        )
        return Game._as_host(self._connection, created)

    def join(self, id: str, name: str, *, seat: int | None = None) -> Game:
        """Take an open seat in a game."""
        return Game._joined(self._connection, id, name, seat)

    def game(self, id: str, token: str | None = None) -> Game:
        """An existing game, as the holder of a token or as a spectator."""
        return Game(self._connection, id, token)

    def public_games(self, status: str | None = None) -> Iterator[View]:
        """A spectator's view of every listed game, newest first."""
        cursor = None
        while True:
            page = self._connection.get("/v1/games", status=status, limit=_PAGE, cursor=cursor)
            yield from page["games"]
            if (cursor := page["next_cursor"]) is None:
                return

    def import_record(
        self, record: Mapping[str, Any], *, idempotency_key: str | None = None
    ) -> Game:
        """Store a finished game, which you then host.

        For a day, the same record with the same secret `idempotency_key` gives the same game.
        """
        connection = self._connection
        created = connection.make("/v1/records", connection.operator_key, record, idempotency_key)
        return Game._as_host(connection, created)

    def create_match(
        self,
        seats: Sequence[NewSeat],
        *,
        target_points: int | None = None,
        max_games: int | None = None,
        rules: str | Mapping[str, Any] | None = None,
        seed: int | None = None,
        turn_seconds: float | None = None,
        public: bool | None = None,
        hints: bool | None = None,
    ) -> Match:
        """A new match, which you host. Play a named seat through its `seat(number)`."""
        created = self._connection.create(
            "/v1/matches",
            seats=seats,
            target_points=target_points,
            max_games=max_games,
            rules=rules,
            seed=seed,
            turn_seconds=turn_seconds,
            public=public,
            hints=hints,
        )
        return Match._as_host(self._connection, created)

    def join_match(self, id: str, name: str, *, seat: int | None = None) -> Match:
        """Take an open seat in a match."""
        return Match._joined(self._connection, id, name, seat)

    def match(self, id: str, token: str | None = None) -> Match:
        """An existing match, as the holder of a token or as a spectator."""
        return Match(self._connection, id, token)

    def register(self, name: str) -> Player:
        """A new player, whom anyone can seat as `{"player": name}`."""
        return self.player(self._connection.create("/v1/players", name=name)["key"])

    def player(self, key: str) -> Player:
        """The registered player who has this key."""
        return Player(self._connection, key)
