"""The streams of games, and the indexes that list them."""

from domain.events import Event
from domain.evolve import replay
from domain.game import Game, Status
from service.store import game_codec
from service.store.due import DUE, LOST_AFTER_MS
from service.store.players import player_id
from service.store.streams import Kind

ACTIVITY = "activity"
_MINUTE_MS = 60_000


def last_active(game: Game) -> int:
    """A running clock counts as activity. It is rounded up, so that few moves touch its index."""
    latest = max(game.updated_at, (game.turn and game.turn.deadline) or 0)
    return latest + -latest % _MINUTE_MS


def bot_to_move(game: Game) -> str | None:
    return game.players[game.turn.seat].bot if game.turn else None


def needs_worker(game: Game) -> bool:
    """Whether a bot is to move, or a result is still to be entered in a match or an arena."""
    if game.status is Status.FINISHED:
        return bool(game.setup.match_id or game.setup.arena_id)
    return bot_to_move(game) is not None


def public_index(status: Status) -> str:
    return f"public:{status}"


def turns_index(player_name: str) -> str:
    return f"turns:{player_id(player_name)}"


def _indexes(game: Game) -> dict[str, int]:
    scores = {ACTIVITY: last_active(game)}
    if needs_worker(game):
        scores[DUE] = game.updated_at + LOST_AFTER_MS
    elif game.turn and game.turn.deadline:
        scores[DUE] = game.turn.deadline
    if game.setup.public:
        scores[public_index(game.status)] = game.created_at
    if game.turn and (player := game.players[game.turn.seat]).registered and player.name:
        scores[turns_index(player.name)] = game.updated_at
    return scores


GAMES = Kind[Game, Event]("game", game_codec.encode, game_codec.decode, replay, _indexes)
