"""Deciding what happens before the deal: creating a game, taking its seats, calling it off."""

from dataclasses import replace

from domain.cards import Shuffle
from domain.game.access import check_host
from domain.game.commands import Cancel, Create, Fill, Join
from domain.game.dealer import with_effects
from domain.game.events import Cancelled, Created, Event, Joined
from domain.game.evolve import evolve
from domain.game.legality import check_not_over
from domain.game.setup import Player, Setup
from domain.game.state import Game, Status
from domain.refusals import GameFullError, GameStartedError, InvalidInputError
from domain.rules import check_deck
from domain.seeds import shuffle_for

_NO_SHUFFLE: Shuffle = tuple
"""The rules leave enough cards for the first draw, so a deal never reshuffles."""


def create(command: Create, now: int, shuffle: Shuffle) -> Created:
    setup, deck = command.setup, command.deck
    arranged = deck is not None or setup.seed is not None
    if deck is None:
        deck = shuffle_for(setup.seed, 0, shuffle)(setup.rules.deck)
    return first_event(replace(setup, deck=deck, arranged=arranged), command.players, now)


def first_event(setup: Setup, players: tuple[Player, ...], now: int) -> Created:
    """Of a game whose deck is settled. Raises InvalidInputError if it does not suit the rules."""
    check_seating(players)
    check_deck(setup.rules, setup.deck)
    return with_effects(None, Created(1, now, setup, players), _NO_SHUFFLE)


def check_seating(players: tuple[Player, ...]) -> None:
    for seat, player in enumerate(players):
        if player.registered and player in players[:seat]:
            raise InvalidInputError(f"seats.{seat}.player", "A key can play only one seat.")


def join(game: Game, command: Join, now: int) -> list[Event]:
    """A player's token is derived from its request, so one who is seated already is a repeat."""
    if command.player.token_hash and command.player in game.players:
        return []
    joined = Joined(game.version + 1, now, _open_seat(game, command.seat), command.player)
    return [with_effects(game, joined, _NO_SHUFFLE)]


def fill(game: Game, command: Fill, now: int) -> list[Event]:
    check_host(game, command.by)
    check_not_over(game)
    events: list[Event] = []
    while game.open_seats:
        events += join(game, Join(Player(command.bot, command.bot)), now)
        game = evolve(game, events[-1])
    return events


def cancel(game: Game, command: Cancel, now: int) -> list[Event]:
    check_host(game, command.by)
    if game.status is Status.CANCELLED:
        return []
    check_not_over(game)
    if game.status is Status.PLAYING:
        raise GameStartedError("The cards are dealt, so a seat can only resign now.")
    return [Cancelled(game.version + 1, now)]


def _open_seat(game: Game, wanted: int | None) -> int:
    check_not_over(game)
    if not game.open_seats:
        raise GameFullError("Every seat is taken.")
    if wanted is not None and wanted not in game.open_seats:
        raise GameFullError(f"Seat {wanted} is not open, but seat {game.open_seats[0]} is.")
    return game.open_seats[0] if wanted is None else wanted
