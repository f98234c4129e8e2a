"""Playing the turn that is due in a game. It is harmless to do this twice, or late."""

import logging
import random

from domain.commands import MakeMove
from domain.events import Event
from domain.game import Game
from domain.moves import parse_move
from domain.views import View, view
from service.backend import Backend
from service.errors import NotFoundError, VersionConflictError
from service.games.commands import decide_now, summon_worker
from service.store.games import needs_worker
from workers.bots import choose_move

log = logging.getLogger(__name__)


def tend_game(backend: Backend, game_id: str) -> None:
    """Play one turn, then queue the next, so that no game keeps a worker to itself."""
    try:
        game = backend.games.load(game_id)
        seat = game.to_move
        while needs_worker(game) and game.to_move == seat:
            game = _play_one_move(backend, game)
    except NotFoundError:
        backend.due.drop(game_id)
    except VersionConflictError:
        pass  # Whoever moved first sees to what follows.
    else:
        summon_worker(backend, game)


def _play_one_move(backend: Backend, seen: Game) -> Game:
    assert seen.turn
    seat = seen.turn.seat
    bot = seen.players[seat].bot
    assert bot
    # A seeded game plays out the same way every time, bots included.
    rng = random.Random(None if seen.setup.seed is None else f"{seen.setup.seed}:{seen.move_count}")
    command = MakeMove(seat, parse_move(_choose_safely(bot, view(seen, seat), rng)))

    def decide(game: Game) -> list[Event]:
        if game != seen:
            raise VersionConflictError(seen.version, game.version)
        return [decide_now(game, command)]

    return backend.games.update(seen.setup.id, decide)


def _choose_safely(bot: str, position: View, rng: random.Random) -> str:
    """A bot that fails must not stall its table."""
    try:
        move = choose_move(bot, position, rng)
        fault = None if move in position["legal_moves"] else "an illegal move"
    except Exception as error:
        fault = type(error).__name__  # Its message could name a card in the bot's hand.
    if fault is None:
        return move
    log.error(
        "Bot %s failed with %s in game %s at version %d, so greedy moves for it",
        *(bot, fault, position["id"], position["version"]),
    )
    return choose_move("greedy", position, rng)
