"""Creating a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypedDict

from domain.cards import Cards
from domain.game.commands import Create, Fork
from domain.game.setup import Player, Setup
from domain.game.state import Game
from domain.game.views import View, view
from domain.ids import Mint, hash_token
from domain.rules import Rules, resolve_rules
from service.app.auth import as_registered
from service.backend import Backend


@dataclass(frozen=True, kw_only=True)
class NewTable:
    """What a new game and a fork both choose."""

    seats: Sequence[Player]
    turn_seconds: float | None = None
    public: bool = False
    hints: bool = True


@dataclass(frozen=True, kw_only=True)
class NewGame(NewTable):
    rules: Mapping[str, Any] = field(default_factory=dict)
    seed: int | None = None
    deck: Cards | None = None


class CreatedGame(TypedDict):
    id: str
    tokens: list[str | None]
    host_token: str
    game: View


class Seating(NamedTuple):
    """A table with its secrets handed out. The players hold only the hashes."""

    wanted: NewTable
    game_id: str
    players: tuple[Player, ...]
    tokens: list[str | None]
    host_token: str

    def setup(self, rules: Rules, **more: Any) -> Setup:
        return Setup(
            self.game_id,
            rules,
            host_hash=hash_token(self.host_token),
            turn_seconds=self.wanted.turn_seconds,
            public=self.wanted.public,
            hints=self.wanted.hints,
            **more,
        )

    def answer(self, game: Game) -> CreatedGame:
        return {
            "id": self.game_id,
            "tokens": self.tokens,
            "host_token": self.host_token,
            "game": view(game, None),
        }


def create_game(backend: Backend, wanted: NewGame, mint: Mint) -> CreatedGame:
    """With the same mint, a second call finds the first one's game and gives the same answer."""
    seating = seat_players(backend, wanted, mint)
    return seating.answer(start_game(backend, new_game(wanted, seating)))


def seat_players(backend: Backend, wanted: NewTable, mint: Mint) -> Seating:
    players: list[Player] = []
    tokens: list[str | None] = []
    for seat, player in enumerate(wanted.seats):
        token = None
        if player.registered:
            player = as_registered(backend, player, f"seats.{seat}.player")
        elif not player.bot and not player.is_open:
            token = mint.token(f"seat {seat}")
            player = replace(player, token_hash=hash_token(token))
        players.append(player)
        tokens.append(token)
    return Seating(wanted, mint.id("game"), tuple(players), tokens, mint.token("host"))


def new_game(wanted: NewGame, seating: Seating, match_id: str | None = None) -> Create:
    rules = resolve_rules(len(wanted.seats), **wanted.rules)
    setup = seating.setup(rules, seed=wanted.seed, match_id=match_id)
    return Create(setup, seating.players, wanted.deck)


def start_game(backend: Backend, command: Create | Fork) -> Game:
    """The game as it was just after this command, for a repeat too."""
    game, events = backend.games.execute(command.setup.id, command)
    return game if events else backend.games.load_at(game.setup.id, game.setup.forked_at or 1)
