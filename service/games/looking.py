"""Looking at a game: its view at any version, and the events that led there."""

import time
from typing import TypedDict

from domain.game import Game, Status
from domain.redaction import Shown, redact
from domain.refusals import InvalidInputError
from domain.views import View, view
from service.backend import Backend
from service.errors import ForbiddenError
from service.games.access import viewer_of


class EventPage(TypedDict):
    events: list[Shown]
    version: int


def look(
    backend: Backend,
    game_id: str,
    token: str | None,
    at: int | None = None,
    seat: int | None = None,
) -> View:
    game = backend.games.load(game_id)
    viewer = choose_viewer(game, token, seat)
    if at is not None and at != game.version:
        check_version(game, at)
        game = backend.games.load_at(game_id, at)
    return view(game, viewer)


def follow(
    backend: Backend,
    game_id: str,
    token: str | None,
    after: int,
    limit: int,
    wait: float = 0,
    seat: int | None = None,
) -> EventPage:
    """The events after a version, waiting up to `wait` seconds for the first."""
    game = backend.games.load(game_id)
    viewer = choose_viewer(game, token, seat)
    if wait and _expects_news(game, after):
        game = _wait_for_news(backend, game_id, after, wait)
    return {"events": events_after(backend, game, viewer, after, limit), "version": game.version}


def events_after(
    backend: Backend, game: Game, viewer: int | None, after: int, limit: int
) -> list[Shown]:
    if after >= game.version:
        return []
    events = backend.games.events(game.setup.id, after, until=min(after + limit, game.version))
    return [redact(event, viewer, game.rules) for event in events]


def choose_viewer(game: Game, token: str | None, seat: int | None) -> int | None:
    """Whose eyes the caller gets: their own, or any seat's once the game has finished."""
    own = viewer_of(game, token)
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


def _expects_news(game: Game, after: int) -> bool:
    return game.version <= after and not game.is_over


def _wait_for_news(backend: Backend, game_id: str, after: int, seconds: float) -> Game:
    give_up = time.monotonic() + seconds
    with backend.wakeups.watch(backend.games.key(game_id)) as bell:
        while True:
            bell.clear()
            game = backend.games.load(game_id)
            left = give_up - time.monotonic()
            if left <= 0 or not _expects_news(game, after):
                return game
            bell.wait(left)
