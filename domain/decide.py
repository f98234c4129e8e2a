"""Deciding a command: the event that it causes, or a refusal. Time and shuffles are passed in."""

from dataclasses import replace
from typing import TypeVar, assert_never

from domain.cards import Shuffle
from domain.commands import Cancel, Command, Join, MakeMove, Resign, Return
from domain.dealer import Dealer
from domain.events import Cancelled, Created, Event, Joined, Moved, Resigned, Returned
from domain.evolve import evolve
from domain.game import Game, Status
from domain.legality import check_move
from domain.refusals import (
    GameFullError,
    GameNotStartedError,
    GameOverError,
    GameStartedError,
    IllegalMoveError,
    NotYourTurnError,
)
from domain.rules import check_deck
from domain.seating import Player, Setup

_E = TypeVar("_E", bound=Event)


def create(setup: Setup, players: tuple[Player, ...], now: int) -> Created:
    """A game's first event. Raises InvalidInputError if the deck does not suit the rules."""
    check_deck(setup.rules, setup.deck)
    # The rules leave enough cards for the first draw, so the deal never shuffles.
    return _with_effects(None, Created(1, now, setup, players), shuffle=tuple)


def decide(game: Game, command: Command, now: int, shuffle: Shuffle) -> Event:
    """The game's next event. Raises a RefusalError if the rules do not allow the command."""
    return _with_effects(game, _accept(game, command, now), shuffle)


def check_not_over(game: Game) -> None:
    if game.is_over:
        raise GameOverError(f"The game is {game.status}.")


def check_playing(game: Game) -> None:
    check_not_over(game)
    if game.status is Status.WAITING:
        raise GameNotStartedError("The game is still waiting for players.")


def check_turn(game: Game, seat: int) -> None:
    check_playing(game)
    if game.to_move != seat:
        raise NotYourTurnError(f"It is seat {game.to_move}'s turn, and you are seat {seat}.")


def _accept(game: Game, command: Command, now: int) -> Event:
    """The event without its effects."""
    version = game.version + 1
    match command:
        case MakeMove(seat, move, stand_in):
            check_turn(game, seat)
            return Moved(version, now, seat, move, check_move(game, seat, move), (), stand_in)
        case Resign(seat, forfeit):
            check_playing(game)
            if game.seats[seat].resigned:
                raise IllegalMoveError("Your side has already resigned.")
            return Resigned(version, now, seat, forfeit=forfeit)
        case Join(player, wanted):
            return Joined(version, now, _open_seat(game, wanted), player)
        case Return(seat):
            check_playing(game)
            return Returned(version, now, seat)
        case Cancel():
            check_not_over(game)
            if game.status is Status.PLAYING:
                raise GameStartedError("The cards are dealt, so a seat can only resign now.")
            return Cancelled(version, now)
        case _:
            assert_never(command)


def _open_seat(game: Game, wanted: int | None) -> int:
    check_not_over(game)
    if not game.open_seats:
        raise GameFullError("Every seat is taken.")
    if wanted is not None and wanted not in game.open_seats:
        raise GameFullError(f"Seat {wanted} is not open, but seat {game.open_seats[0]} is.")
    return game.open_seats[0] if wanted is None else wanted


def _with_effects(game: Game | None, event: _E, shuffle: Shuffle) -> _E:
    effects = Dealer(evolve(game, event), shuffle).follow(event)
    return replace(event, effects=effects) if effects else event
