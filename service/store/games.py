"""The streams of games, and the indexes that list them."""

from domain.events import Event
from domain.evolve import replay
from domain.game import Game
from service.store import game_codec
from service.store.due import DUE, LOST_AFTER_MS
from service.store.streams import Kind


def needs_worker(game: Game) -> bool:
    return game.turn is not None and game.players[game.turn.seat].bot is not None


def _indexes(game: Game) -> dict[str, int]:
    return {DUE: game.updated_at + LOST_AFTER_MS} if needs_worker(game) else {}


GAMES = Kind[Game, Event]("game", game_codec.encode, game_codec.decode, replay, _indexes)
