"""What a game and a match have in common: an id, and the token to use with it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from .connection import Connection, path_of


class Handle:
    """It holds no state of play, so it is never stale, and threads can share it."""

    _collection: ClassVar[str]

    def __init__(
        self,
        connection: Connection,
        id: str,
        token: str | None,
        tokens: Sequence[str | None] = (),
    ) -> None:
        self.id = id
        self.token = token
        """Whom it acts as: a seat, the host, a registered player, or for None a spectator."""
        self.tokens = tuple(tokens)
        """Each seat's token, or None. Only the creator has them, and they cannot be had again."""
        self._connection = connection
        self._path = path_of(self._collection, id)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"

    def seat(self, number: int) -> Self:
        """Act as one of the named seats, if you are the creator."""
        if not 0 <= number < len(self.tokens) or self.tokens[number] is None:
            raise ValueError(f"There is no token here for seat {number}.")
        return type(self)(self._connection, self.id, self.tokens[number])

    def rematch(self) -> Self:
        """Another with the same seats and tokens. Everyone who asks gets the same one."""
        answer = self._connection.make(f"{self._path}/rematch", self.token, {})
        return type(self)(self._connection, answer["id"], self.token, self.tokens)

    @classmethod
    def _as_host(cls, connection: Connection, created: Mapping[str, Any]) -> Self:
        return cls(connection, created["id"], created["host_token"], created.get("tokens", ()))

    @classmethod
    def _joined(cls, connection: Connection, id: str, name: str, seat: int | None) -> Self:
        body = {"name": name} if seat is None else {"name": name, "seat": seat}
        answer = connection.make(f"{path_of(cls._collection, id)}/join", None, body)
        return cls(connection, id, answer["token"])
