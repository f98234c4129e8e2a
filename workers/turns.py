"""Doing what is due in a game. It is harmless to do this twice, or late."""

from random import Random

from domain.game.clocks import STAND_IN, is_out_of_time
from domain.game.commands import MakeMove, TimeOut
from domain.game.state import Game, Status
from domain.game.views import view
from domain.refusals import GameOverError, NotFoundError, VersionConflictError
from service.app.arenas.process_manager import enter_result
from service.app.matches.process_manager import advance_match
from service.backend import Backend
from service.clock import now
from workers.failures import keeps_killing_workers
from workers.safe_moves import FALLBACK, choose_safely


def advance_game(backend: Backend, game_id: str) -> None:
    """Play one turn, or enter the result. Its last append queues the next job, if one is needed."""
    try:
        game = backend.games.load(game_id)
        if game.status is Status.FINISHED:
            _enter_result(backend, game)
        else:
            _play_turn(backend, game)
    except NotFoundError:
        backend.due.drop(game_id)
    except (VersionConflictError, GameOverError):
        pass  # Whoever came first has woken a worker, or is one.


def _play_turn(backend: Backend, found: Game) -> None:
    game, bot = found, FALLBACK if keeps_killing_workers(backend, found) else found.bot_to_move
    while game.to_move == found.to_move and (command := _due_command(backend, game, bot)):
        game, events = backend.games.execute(game.setup.id, command)
        if not events:
            return
        if bot and game.version == found.version + 1:
            waited_ms = max(0, game.updated_at - found.updated_at)
            backend.meters.observe(waited_ms / 1000, "bot_delay_seconds")


def _due_command(backend: Backend, game: Game, bot: str | None) -> MakeMove | TimeOut | None:
    if bot and game.turn:
        return MakeMove(game.turn.seat, _choose(bot, game), game.version)
    reachable_since = backend.web_presence.since()
    if is_out_of_time(game, now(), reachable_since):
        return TimeOut(
            game.version, _choose(STAND_IN, game) if game.turn else None, reachable_since
        )
    return None


def _choose(bot: str, game: Game) -> str:
    # A seeded game plays out the same way every time, bots included.
    rng = Random(None if game.setup.seed is None else f"{game.setup.seed}:{game.move_count}")
    return choose_safely(bot, view(game, game.to_move), rng)


def _enter_result(backend: Backend, game: Game) -> None:
    """The game stays due until this is done, so a crash here is recovered like any other."""
    if game.setup.match_id:
        advance_match(backend, game.setup.match_id)
    if game.setup.arena_id:
        enter_result(backend, game)
    backend.due.drop(game.setup.id)
