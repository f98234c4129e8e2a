"""What a caller is in a game, and so what it may do and see."""

from domain.callers import ANYONE, OPERATOR, Caller
from domain.game.state import Game, Status
from domain.ids import same_hash
from domain.refusals import ForbiddenError, InvalidInputError, UnauthorizedError


def viewer_of(game: Game, caller: Caller) -> int | None:
    """The caller's seat. The host, the operator and anyone without a token are spectators."""
    if caller in (ANYONE, OPERATOR):
        return None
    for seat, player in enumerate(game.players):
        if player.registered and player.name == caller.player:
            return seat
        if same_hash(caller.token_hash, player.token_hash):
            return seat
    if same_hash(caller.token_hash, game.setup.host_hash):
        return None
    raise UnauthorizedError("This token does not belong to this game.")


def choose_viewer(game: Game, caller: Caller, seat: int | None) -> int | None:
    """Whose eyes the caller gets: their own, or any seat's once the game has finished."""
    own = viewer_of(game, caller)
    if seat is None or seat == own:
        return own
    if seat >= len(game.seats):
        raise InvalidInputError("seat", f"This game's seats are 0 to {len(game.seats) - 1}.")
    if game.status is not Status.FINISHED:
        raise ForbiddenError("Another seat's cards stay hidden until the game has finished.")
    return seat


def member_of(game: Game, caller: Caller) -> int | None:
    """As `viewer_of`, for what needs a seat's token or the host's."""
    if caller == ANYONE:
        raise UnauthorizedError("Send your token, as 'Authorization: Bearer TOKEN'.")
    return viewer_of(game, caller)


def seat_of(game: Game, by: Caller | int) -> int:
    """For what only a seat may do. A number is the service itself, acting for that seat."""
    seat = by if isinstance(by, int) else member_of(game, by)
    if seat is None:
        raise ForbiddenError("Only a seat can do this. Send your seat's token.")
    return seat


def check_member(game: Game, caller: Caller) -> None:
    member_of(game, caller)


def check_host(game: Game, caller: Caller) -> None:
    if member_of(game, caller) is not None:
        raise ForbiddenError("Only the host may do this. Send the host token.")
