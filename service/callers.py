"""Who is asking, and what that makes them in a game."""

from typing import NamedTuple

from domain.game import Game
from service.errors import ForbiddenError, UnauthorizedError
from service.settings import Settings
from service.tokens import hash_token, matches


class Caller(NamedTuple):
    """The bearer of a game's token; or a registered player or an operator, whose key is checked."""

    token_hash: str | None = None
    player: str | None = None
    is_operator: bool = False


ANYONE = Caller()
OPERATOR = Caller(is_operator=True)


def is_operator_key(settings: Settings, key: str | None) -> bool:
    key_hash = None if key is None else hash_token(key)
    return any(matches(key_hash, hash_token(known)) for known in settings.operator_keys)


def viewer_of(game: Game, caller: Caller) -> int | None:
    """The caller's seat. The host, the operator and anyone without a token are spectators."""
    if caller in (ANYONE, OPERATOR):
        return None
    for seat, player in enumerate(game.players):
        if player.registered and player.name == caller.player:
            return seat
        if matches(caller.token_hash, player.token_hash):
            return seat
    if matches(caller.token_hash, game.setup.host_hash):
        return None
    raise UnauthorizedError("This token does not belong to this game.")


def member_of(game: Game, caller: Caller) -> int | None:
    """As `viewer_of`, for what needs a seat's token or the host's."""
    if caller == ANYONE:
        raise UnauthorizedError("Send your token, as 'Authorization: Bearer TOKEN'.")
    return viewer_of(game, caller)


def seat_of(game: Game, caller: Caller) -> int:
    """The caller's seat, for what only a player may do."""
    seat = member_of(game, caller)
    if seat is None:
        raise ForbiddenError("Only a seat can do this. Send your seat's token.")
    return seat


def check_member(game: Game, caller: Caller) -> None:
    member_of(game, caller)


def check_host(game: Game, caller: Caller) -> None:
    if member_of(game, caller) is not None:
        raise ForbiddenError("Only the host may do this. Send the host token.")
