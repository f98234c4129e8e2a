"""Doing what is due in a game. It is harmless to do this twice, or late."""

from random import Random

from domain.commands import Command, MakeMove, Resign
from domain.events import Event
from domain.game import Game, Status
from domain.moves import parse_move
from domain.views import view
from service.arenas import running
from service.backend import Backend
from service.clock import now
from service.errors import NotFoundError, VersionConflictError
from service.games.commands import decide_now, summon_worker
from service.matches import settle
from service.store.games import bot_to_move
from workers.choosing import FALLBACK, choose_safely
from workers.setbacks import is_deadly

STAND_IN = "medium"
LONGEST_GRACE_SECONDS = 60


def tend_game(backend: Backend, game_id: str) -> None:
    """Play one turn, then queue the next, so that no game keeps a worker to itself."""
    try:
        game = backend.games.load(game_id)
        found = game
        bot = FALLBACK if is_deadly(backend, game) else bot_to_move(game)
        while game.to_move == found.to_move and (command := _due_command(backend, game, bot)):
            game = _apply(backend, game, command)
            if game.version == found.version + 1 and bot_to_move(found):
                waited_ms = max(0, game.updated_at - found.updated_at)
                backend.meters.observe(waited_ms / 1000, "bot_delay_seconds")
        if game.status is Status.FINISHED:
            _enter_result(backend, game)
        else:
            summon_worker(backend, game)
    except NotFoundError:
        backend.due.drop(game_id)
    except VersionConflictError:
        pass  # Whoever moved first sees to what follows.


def _due_command(backend: Backend, game: Game, bot: str | None) -> Command | None:
    if game.turn is None:
        return None
    seat = game.turn.seat
    if bot is None and not _is_out_of_time(backend, game):
        return None
    if bot is None and game.setup.arena_id:
        return Resign(seat, forfeit=True)
    # A seeded game plays out the same way every time, bots included.
    rng = Random(None if game.setup.seed is None else f"{game.setup.seed}:{game.move_count}")
    move = choose_safely(bot or STAND_IN, view(game, seat), rng)
    return MakeMove(seat, parse_move(move), stand_in=bot is None)


def _is_out_of_time(backend: Backend, game: Game) -> bool:
    """Nobody can move while the API is down, so a clock waits until it has been back a while."""
    deadline, seconds = game.turn and game.turn.deadline, game.setup.turn_seconds
    if not deadline or not seconds or now() < deadline:
        return False
    reachable_since = backend.web_presence.since()
    grace = 1000 * min(seconds, LONGEST_GRACE_SECONDS)
    return reachable_since is not None and now() >= reachable_since + grace


def _apply(backend: Backend, seen: Game, command: Command) -> Game:
    def decide(game: Game) -> list[Event]:
        if game != seen:
            raise VersionConflictError(seen.version, game.version)
        return [decide_now(game, command)]

    game = backend.games.update(seen.setup.id, decide)
    if isinstance(command, MakeMove):
        backend.meters.count("moves", "stand_in" if command.stand_in else "bot")
    return game


def _enter_result(backend: Backend, game: Game) -> None:
    """The game stays due until this is done, so a crash here is recovered like any other."""
    if game.setup.match_id:
        settle(backend, game.setup.match_id)
    if game.setup.arena_id:
        running.enter_result(backend, game)
    backend.due.drop(game.setup.id)
