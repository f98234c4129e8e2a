"""Who is asking, by the key or token that they send."""

from dataclasses import replace

from domain.callers import ANYONE, OPERATOR, Caller
from domain.game.setup import Player
from domain.ids import Mint, hash_token, same_hash
from domain.player.decide import NoPlayerKeyError
from domain.player.state import RegisteredPlayer, player_id
from domain.refusals import InvalidInputError
from service.backend import Backend
from service.settings import Settings

_PLAYER_KEY_PREFIX = "player-"


def identify(backend: Backend, bearer: str | None) -> Caller:
    """A key is checked here. A game's token can only be checked against its game."""
    if bearer is None:
        return ANYONE
    if backend.settings.operator_keys and is_operator_key(backend.settings, bearer):
        return OPERATOR
    if not bearer.startswith(_PLAYER_KEY_PREFIX):
        return Caller(token_hash=hash_token(bearer))
    player = player_named_in(backend, bearer)
    if not same_hash(hash_token(bearer), player.key_hash):
        raise NoPlayerKeyError
    return Caller(player=player.name)


def is_operator_key(settings: Settings, key: str | None) -> bool:
    key_hash = None if key is None else hash_token(key)
    return any(same_hash(key_hash, hash_token(known)) for known in settings.operator_keys)


def new_player_key(name: str, mint: Mint) -> str:
    return f"{_PLAYER_KEY_PREFIX}{player_id(name)}-{mint.token('key')}"


def player_named_in(backend: Backend, key: str) -> RegisteredPlayer:
    """Whose key this claims to be. It is not checked."""
    if player := backend.players.find(key.removeprefix(_PLAYER_KEY_PREFIX).partition("-")[0]):
        return player
    raise NoPlayerKeyError


def as_registered(backend: Backend, player: Player, field: str) -> Player:
    """The player, with its name as it was registered."""
    found = backend.players.find(player_id(player.name or ""))
    if found is None:
        raise InvalidInputError(field, f"No player is registered as {player.name}.")
    return replace(player, name=found.name)
