"""Given a table, when these moves are made, then these effects follow (or this refusal).

Piles are written bottom card first, as in a view. The draw pile is written in the order drawn.
"""

import pytest

from domain.cards import RANKS, low_to_high
from domain.commands import MakeMove, Resign
from domain.decide import decide
from domain.effects import GameEnded, Result
from domain.evolve import evolve
from domain.game import BuildingPile, Seat
from domain.moves import parse_move
from domain.refusals import RefusalError
from tests.support.games import START, new_game

shuffle = low_to_high
"""A "shuffle" whose outcome a reader can predict."""


def cards(text):
    return tuple(text.split())


def seat(stock="9 9", hand="", discards=(), face_up=()):
    return Seat(
        stock=cards(stock),
        hand=low_to_high(cards(hand)),
        discards=tuple(map(cards, discards)),
        face_up=tuple(map(cards, face_up)),
    )


def given(*described, seats=2, heights=(), draw="7 " * 30, completed="", **options):
    """A game in the middle of seat 0's turn. Seats and piles that are left out are plain."""
    game = evolve(None, new_game(["greedy"] * max(seats, len(described)), **options))
    rules = game.rules
    heights = _padded(heights, rules.building_piles, 0)
    return Scenario(
        game._replace(
            seats=tuple(
                each._replace(
                    discards=_padded(each.discards, rules.discard_piles, ()),
                    face_up=_padded(each.face_up, rules.face_up_stacks, ()),
                )
                for each in _padded(described, seats, seat())
            ),
            building=tuple(BuildingPile(height, RANKS[:height]) for height in heights),
            turn=game.turn._replace(opening_heights=heights),
            draw=cards(draw)[::-1],
            completed=cards(completed),
        )
    )


def ended(reason, winners, points):
    return GameEnded(Result(reason, tuple(winners), tuple(points)))


class Scenario:
    def __init__(self, game, commands=()):
        self.game, self._commands = game, commands

    def when(self, *commands):
        """Each is a command, or a move in notation for the seat then in turn."""
        return Scenario(self.game, commands)

    def then(self, *effects):
        """The last command has exactly these effects. Returns the game that results."""
        game, event = _run(self.game, self._commands)
        assert event.effects == effects, event.effects
        return game

    def then_game(self):
        return _run(self.game, self._commands)[0]

    def then_refused(self, error_type, message):
        """The last command is refused, with exactly this error."""
        game, _ = _run(self.game, self._commands[:-1])
        with pytest.raises(RefusalError) as caught:
            _run(game, self._commands[-1:])
        assert (caught.type, str(caught.value)) == (error_type, message), caught.value


def _run(game, commands):
    event = None
    for command in commands:
        if not isinstance(command, MakeMove | Resign):
            command = MakeMove(game.to_move, parse_move(command))
        event = decide(game, command, START, shuffle)
        game = evolve(game, event)
    return game, event


def _padded(items, length, filler):
    return (*items, *[filler] * (length - len(items)))
