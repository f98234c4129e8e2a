"""Deciding a command: the event that it causes, or a refusal. Time and shuffles are passed in."""

from dataclasses import replace

from domain.cards import Shuffle
from domain.commands import Command, MakeMove, Resign
from domain.dealer import Dealer
from domain.events import Created, Event, Moved, Resigned
from domain.evolve import evolve
from domain.game import Game, Status
from domain.legality import check_move
from domain.moves import Play
from domain.refusals import GameNotStartedError, GameOverError, IllegalMoveError, NotYourTurnError
from domain.rules import check_deck
from domain.seating import Player, Setup


def create(setup: Setup, players: tuple[Player, ...], now: int) -> Created:
    """A game's first event. Raises InvalidInputError if the deck does not suit the rules."""
    check_deck(setup.rules, setup.deck)
    event = Created(1, now, setup, players)
    # The rules leave enough cards for the first draw, so the deal never shuffles.
    dealer = Dealer(evolve(None, event), shuffle=tuple)
    dealer.deal()
    return replace(event, effects=dealer.effects)


def decide(game: Game, command: Command, now: int, shuffle: Shuffle) -> Event:
    """The game's next event. Raises a RefusalError if the rules do not allow the command."""
    event = _accept(game, command, now)
    dealer = Dealer(evolve(game, event), shuffle)
    match command:
        case MakeMove(seat, Play() as play):
            dealer.follow_play(seat, play)
        case MakeMove(seat):
            dealer.end_turn(seat)
        case Resign():
            dealer.follow_resignation()
    return replace(event, effects=dealer.effects) if dealer.effects else event


def check_playing(game: Game) -> None:
    if game.status is Status.WAITING:
        raise GameNotStartedError("The game is still waiting for players.")
    if game.status is not Status.PLAYING:
        raise GameOverError(f"The game is {game.status}.")


def check_turn(game: Game, seat: int) -> None:
    check_playing(game)
    if game.to_move != seat:
        raise NotYourTurnError(f"It is seat {game.to_move}'s turn, and you are seat {seat}.")


def _accept(game: Game, command: Command, now: int) -> Event:
    """The event without its effects."""
    version = game.version + 1
    match command:
        case MakeMove(seat, move):
            check_turn(game, seat)
            return Moved(version, now, seat, move, check_move(game, seat, move))
        case Resign(seat):
            check_playing(game)
            if game.seats[seat].resigned:
                raise IllegalMoveError("Your side has already resigned.")
            return Resigned(version, now, seat)
