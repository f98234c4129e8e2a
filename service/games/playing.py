"""What a seat does in a game. Each can be retried: a repeat stores nothing."""

from domain.clocks import is_away
from domain.commands import MakeMove, Resign, Return
from domain.decide import check_playing
from domain.events import Event, Moved, Resigned
from domain.game import Game
from domain.moves import parse_move
from domain.views import View, view
from service.backend import Backend
from service.callers import Caller, seat_of
from service.errors import VersionConflictError
from service.games.commands import decide_now, summon_worker


def make_move(backend: Backend, game_id: str, caller: Caller, text: str, version: int) -> View:
    """The seat's view just after its move, which is meant for the game at `version`."""

    is_repeat = False

    def decide(game: Game) -> list[Event]:
        nonlocal is_repeat
        command = MakeMove(seat_of(game, caller), parse_move(text))
        is_repeat = version < game.version and _was_made(backend, game_id, command, version)
        if is_repeat:
            return []
        if version != game.version:
            check_playing(game)
            raise VersionConflictError(version, game.version)
        return [decide_now(game, command)]

    game = backend.games.update(game_id, decide)
    if is_repeat:
        game = backend.games.load_at(game_id, version + 1)
    else:
        backend.meters.count("moves", "player")
        summon_worker(backend, game)
    return view(game, seat_of(game, caller))


def resign(backend: Backend, game_id: str, caller: Caller) -> View:
    """The seat's view just after its side resigned."""

    def decide(game: Game) -> list[Event]:
        seat = seat_of(game, caller)
        return [] if game.seats[seat].resigned else [decide_now(game, Resign(seat))]

    game = backend.games.update(game_id, decide)
    summon_worker(backend, game)
    seat = seat_of(game, caller)
    version = next(
        event.version
        for event in backend.games.events(game_id)
        if isinstance(event, Resigned) and event.seat in game.side(seat)
    )
    return view(backend.games.load_at(game_id, version), seat)


def come_back(backend: Backend, game_id: str, caller: Caller) -> View:
    """Give a seat that is away its full clock again."""

    def decide(game: Game) -> list[Event]:
        seat = seat_of(game, caller)
        check_playing(game)
        return [decide_now(game, Return(seat))] if is_away(game, seat) else []

    game = backend.games.update(game_id, decide)
    return view(game, seat_of(game, caller))


def _was_made(backend: Backend, game_id: str, command: MakeMove, version: int) -> bool:
    return any(
        isinstance(event, Moved) and MakeMove(event.seat, event.move, event.stand_in) == command
        for event in backend.games.events(game_id, after=version, until=version + 1)
    )
