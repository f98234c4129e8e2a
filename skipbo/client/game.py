"""One game, as one seat, the host or a spectator deals with it."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, Self, cast

from .errors import ForbiddenError
from .handle import Handle
from .shapes import Event, NewSeat, Record, View

_WAIT_SECONDS = 25


class Game(Handle):
    """Get one from a `Client`."""

    _collection = "games"

    def look(self, *, at: int | None = None, seat: int | None = None) -> View:
        """The view now, or `at` an earlier version. A finished game shows any `seat`'s."""
        return cast(View, self._connection.get(self._path, self.token, at=at, seat=seat))

    def turns(self) -> Iterator[View]:
        """Your view each time that you have a move to make, until the game is over."""
        while (view := self.look())["status"] in ("waiting", "playing"):
            if view["you"] is None:
                raise ForbiddenError("Only a seat has turns. A host has seat(number).", "forbidden")
            if view["legal_moves"]:
                yield view
            else:
                self._events(after=view["version"], limit=1, wait=_WAIT_SECONDS)

    def move(self, move: str, version: int) -> View:
        """Make a move that was chosen at this version, and get your view just after it."""
        return self._do("moves", move=move, version=version)

    def resign(self) -> View:
        """Give up, in or out of turn."""
        return self._do("resign")

    def come_back(self) -> View:
        """Get the full clock again, after missed turns have made your seat `away`."""
        return self._do("return")

    def fill(self, bot: str | None = None) -> View:
        """As the host, seat a built-in bot in every open seat."""
        return self._do("fill", bot=bot)

    def cancel(self) -> View:
        """As the host, call the game off before its deal."""
        return self._do("cancel")

    def delete(self) -> None:
        """As the host, delete the game for good, if it is still there, and any match it is in."""
        self._connection.delete(self._path, self.token)

    def follow(self, *, after: int = 0, seat: int | None = None) -> Iterator[Event]:
        """Each event after a version, once, as it happens, until the game is over."""
        return self._connection.stream(f"{self._path}/events", self.token, after, seat=seat)

    def replay(self, *, seat: int | None = None) -> Iterator[tuple[Event, View]]:
        """Each event so far, with the view just after it."""
        after = 0
        while events := self._events(after=after, seat=seat):
            for event in events:
                after = event["version"]
                yield event, self.look(at=after, seat=seat)

    def record(self) -> Record:
        """The finished game as one JSON document, which any server can import."""
        return cast(Record, self._connection.get(f"{self._path}/record"))

    def fork(
        self,
        at: int,
        seats: Sequence[NewSeat],
        *,
        hidden_cards: Literal["same", "reshuffled"] | None = None,
        keep_hand: int | None = None,
        turn_seconds: float | None = None,
        public: bool | None = None,
        hints: bool | None = None,
    ) -> Self:
        """Play on from a version of the finished game, in a new game that you host."""
        created = self._connection.create(
            f"{self._path}/forks",
            at=at,
            seats=seats,
            hidden_cards=hidden_cards,
            keep_hand=keep_hand,
            turn_seconds=turn_seconds,
            public=public,
            hints=hints,
        )
        return self._as_host(self._connection, created)

    def _do(self, action: str, **body: Any) -> View:
        return cast(View, self._connection.post(f"{self._path}/{action}", self.token, **body))

    def _events(self, **query: Any) -> list[Event]:
        page = self._connection.get(f"{self._path}/events", self.token, **query)
        return cast(list[Event], page["events"])
