"""Who a token makes its bearer in a game."""

from domain.game import Game
from service.errors import ForbiddenError, UnauthorizedError
from service.tokens import hash_token, matches


def viewer_of(game: Game, token: str | None) -> int | None:
    """The token's seat. The host, and anyone without a token, is a spectator: None."""
    if token is None:
        return None
    token_hash = hash_token(token)
    for seat, player in enumerate(game.players):
        if matches(token_hash, player.token_hash):
            return seat
    if matches(token_hash, game.setup.host_hash):
        return None
    raise UnauthorizedError("This token does not belong to this game.")


def seat_of(game: Game, token: str | None) -> int:
    """The token's seat, for what only a player may do."""
    if token is None:
        raise UnauthorizedError("Send your seat's token, as 'Authorization: Bearer TOKEN'.")
    seat = viewer_of(game, token)
    if seat is None:
        raise ForbiddenError("The host token does not play. Send your seat's token.")
    return seat
