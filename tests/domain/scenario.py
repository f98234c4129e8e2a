"""Given a table, when these moves are made, then these effects follow (or this refusal)."""

import pytest

from domain.cards import low_to_high
from domain.game.commands import MakeMove, Resign
from domain.game.decide import decide
from domain.game.effects import GameEnded, Result
from domain.game.evolve import evolve
from domain.refusals import RefusalError
from testbed.games import START
from testbed.tables import table

shuffle = low_to_high
"""A "shuffle" whose outcome a reader can predict."""


def given(*described, **options):
    """The arguments are those of `testbed.tables.table`."""
    return Scenario(table(*described, **options))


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

    def then_nothing(self):
        game, _ = _run(self.game, self._commands[:-1])
        assert decide(game, self._commands[-1], START, shuffle) == []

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
            command = MakeMove(game.to_move, command)
        [event] = decide(game, command, START, shuffle)
        game = evolve(game, event)
    return game, event
