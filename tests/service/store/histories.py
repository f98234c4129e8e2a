"""For each kind of stream, commands that make a short history."""

from typing import NamedTuple

from domain.arena.commands import CancelArena, CreateArena, ScoreDeal
from domain.arena.scores import Outcome
from domain.callers import OPERATOR
from domain.game.commands import Create, Join, Resign
from domain.game.effects import Reason, Result
from domain.game.setup import Player, Setup
from domain.match.commands import CreateMatch, ScoreGame
from domain.player.commands import Register, ReplaceKey
from domain.rules import resolve_rules
from domain.user import commands as user
from service.store.kind import Kind
from service.store.kinds import ARENAS, GAMES, MATCHES, PLAYERS, USERS

ID = "ab" * 12
ANN = user.Who("ann", "a" * 24)
WON = Result(Reason.RESIGNED, (0,), (30, 0))


class History(NamedTuple):
    kind: Kind
    commands: list
    """A repeat of the latest one stores nothing."""


HISTORIES = [
    History(
        GAMES,
        [
            Create(
                Setup(ID, resolve_rules(3), public=True),
                (Player("easy", "easy"), Player("Ann"), Player()),
            ),
            Join(Player("Bo", token_hash="bo")),
            Resign(1),
            Resign(2),
        ],
    ),
    History(
        MATCHES,
        [CreateMatch(ID, "0"), *(ScoreGame(str(n), WON, str(n + 1)) for n in range(3))],
    ),
    History(
        ARENAS,
        [
            CreateArena(
                by=OPERATOR,
                id=ID,
                entrants=[Player("easy", "easy"), Player("mine", registered=True)],
                rules=resolve_rules(2),
                games=10,
                turn_seconds=10,
                public=True,
                host_hash="host",
                secret="secret",
            ),
            ScoreDeal(0, (Outcome(0, 3),)),
            ScoreDeal(1, (Outcome(1, -30, (0,)),), walkover=True),
            CancelArena(OPERATOR),
        ],
    ),
    History(PLAYERS, [Register("mine", "0"), *(ReplaceKey(str(n), str(n + 1)) for n in range(3))]),
    History(
        USERS,
        [
            user.Appear(ANN, "Ann"),
            user.IssueKey(ANN, "key"),
            user.ReplaceKey(ANN._replace(key_hash="key"), "next key"),
            user.Erase(ANN),
        ],
    ),
]
