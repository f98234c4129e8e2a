"""Looking at a game: its view at any version, and the events that led there."""

from typing import TypedDict

from domain.game import Game, Status
from domain.redaction import Shown, redact
from domain.refusals import InvalidInputError
from domain.views import View, view
from service.backend import Backend
from service.callers import Caller, viewer_of
from service.errors import ForbiddenError


class EventPage(TypedDict):
    events: list[Shown]
    version: int


def look(
    backend: Backend,
    game_id: str,
    caller: Caller,
    at: int | None = None,
    seat: int | None = None,
) -> View:
    game = backend.games.load(game_id)
    viewer = choose_viewer(game, caller, seat)
    if at is not None and at != game.version:
        check_version(game, at)
        game = backend.games.load_at(game_id, at)
    return view(game, viewer)


def follow(
    backend: Backend,
    game_id: str,
    caller: Caller,
    after: int,
    limit: int,
    wait: float = 0,
    seat: int | None = None,
) -> EventPage:
    """The events after a version, waiting up to `wait` seconds for the first."""

    def has_news(game: Game) -> bool:
        choose_viewer(game, caller, seat)  # A caller who is refused should not have to wait.
        return game.version > after or game.is_over

    channels = [backend.games.key(game_id)]
    game = backend.wakeups.poll(channels, lambda: backend.games.load(game_id), has_news, wait)
    viewer = choose_viewer(game, caller, seat)
    return {"events": events_after(backend, game, viewer, after, limit), "version": game.version}


def events_after(
    backend: Backend, game: Game, viewer: int | None, after: int, limit: int
) -> list[Shown]:
    if after >= game.version:
        return []
    events = backend.games.events(game.setup.id, after, until=min(after + limit, game.version))
    return [redact(event, viewer, game.rules) for event in events]


def choose_viewer(game: Game, caller: Caller, seat: int | None) -> int | None:
    """Whose eyes the caller gets: their own, or any seat's once the game has finished."""
    own = viewer_of(game, caller)
    if seat is None or seat == own:
        return own
    if seat >= len(game.seats):
        raise InvalidInputError("seat", f"This game's seats are 0 to {len(game.seats) - 1}.")
    if game.status is not Status.FINISHED:
        raise ForbiddenError("Another seat's cards stay hidden until the game has finished.")
    return seat


def check_version(game: Game, at: int) -> None:
    if not 1 <= at <= game.version:
        raise InvalidInputError("at", f"This game has had versions 1 to {game.version}.")
