"""Registered players: programs that are seated by name, and play all their games with one key."""

from dataclasses import replace
from typing import TypedDict

from domain.game import Game
from domain.refusals import InvalidInputError
from domain.seating import Player
from domain.views import View, view
from service.backend import Backend
from service.bots import BOTS
from service.callers import ANYONE, OPERATOR, Caller, is_operator_key, viewer_of
from service.clock import now
from service.errors import NameTakenError, UnauthorizedError
from service.games.listing import readable_games
from service.store.games import turns_index
from service.store.listing import lowest, shard_keys
from service.store.players import KeyIssued, player_id
from service.tokens import Mint, hash_token, matches

_KEY_PREFIX = "player-"


class PlayerKey(TypedDict):
    name: str
    key: str


def identify(backend: Backend, bearer: str | None) -> Caller:
    """A key is checked here. A game's token can only be checked against its game."""
    if bearer is None:
        return ANYONE
    if backend.settings.operator_keys and is_operator_key(backend.settings, bearer):
        return OPERATOR
    if not bearer.startswith(_KEY_PREFIX):
        return Caller(token_hash=hash_token(bearer))
    player = _owner_of(backend, bearer)
    _check_key(player, bearer)
    return Caller(player=player.name)


def register(backend: Backend, name: str, mint: Mint) -> PlayerKey:
    if name.lower() in BOTS:
        raise NameTakenError(f"{name} is the name of a built-in bot.")
    key = _new_key(name, mint)
    first = backend.players.create(player_id(name), [KeyIssued(1, now(), name, hash_token(key))])
    if not matches(hash_token(key), first.key_hash):
        raise NameTakenError(f"A player named {first.name} is already registered.")
    return {"name": name, "key": key}


def rotate_key(backend: Backend, old_key: str | None, mint: Mint) -> PlayerKey:
    """A retry with the same mint succeeds, although the old key has stopped working."""
    name = _owner_of(backend, old_key or "").name
    key = _new_key(name, mint)

    def decide(player: KeyIssued) -> list[KeyIssued]:
        if matches(hash_token(key), player.key_hash):
            return []
        _check_key(player, old_key or "")
        return [KeyIssued(player.version + 1, now(), name, hash_token(key))]

    backend.players.update(player_id(name), decide)
    return {"name": name, "key": key}


def waiting_games(backend: Backend, caller: Caller, limit: int, wait: float) -> list[View]:
    """The player's view of each game where it is to move, the longest waiting first."""
    if caller.player is None:
        raise _no_key()
    index = turns_index(caller.player)

    def read() -> list[Game]:
        games = readable_games(backend, lowest(backend.redis, index, limit))
        return [game for game in games if game.to_move == viewer_of(game, caller)]

    games = backend.wakeups.poll(shard_keys(index), read, bool, wait)
    return [view(game, game.to_move) for game in games]


def as_registered(backend: Backend, player: Player, field: str) -> Player:
    """The player, with its name as it was registered."""
    found = backend.players.find(player_id(player.name or ""))
    if found is None:
        raise InvalidInputError(field, f"No player is registered as {player.name}.")
    return replace(player, name=found.name)


def _new_key(name: str, mint: Mint) -> str:
    return f"{_KEY_PREFIX}{player_id(name)}-{mint.token('key')}"


def _owner_of(backend: Backend, key: str) -> KeyIssued:
    player = backend.players.find(key.removeprefix(_KEY_PREFIX).partition("-")[0])
    if player is None:
        raise _no_key()
    return player


def _check_key(player: KeyIssued, key: str) -> None:
    if not matches(hash_token(key), player.key_hash):
        raise _no_key()


def _no_key() -> UnauthorizedError:
    return UnauthorizedError(
        "Send a registered player's current key, as 'Authorization: Bearer KEY'."
    )
