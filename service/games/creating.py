"""Creating a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypedDict

from domain.cards import Cards
from domain.decide import create
from domain.events import Created, Event
from domain.game import Game
from domain.refusals import InvalidInputError
from domain.rules import Rules, resolve_rules
from domain.seating import Player, Setup
from domain.views import View, view
from service.backend import Backend
from service.clock import now
from service.games.commands import shuffle_for, summon_worker
from service.players import as_registered
from service.tokens import Mint, hash_token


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

    def setup(self, rules: Rules, deck: Cards, **more: Any) -> Setup:
        return Setup(
            self.game_id,
            rules,
            deck,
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
    return seating.answer(start_game(backend, seating.game_id, [first_event(wanted, seating)]))


def seat_players(backend: Backend, wanted: NewTable, mint: Mint) -> Seating:
    players: list[Player] = []
    tokens: list[str | None] = []
    for seat, player in enumerate(wanted.seats):
        token = None
        if player.registered:
            player = as_registered(backend, player, f"seats.{seat}.player")
            if player in players:
                raise InvalidInputError(f"seats.{seat}.player", "A key can play only one seat.")
        elif not player.bot and not player.is_open:
            token = mint.token(f"seat {seat}")
            player = replace(player, token_hash=hash_token(token))
        players.append(player)
        tokens.append(token)
    return Seating(wanted, mint.id("game"), tuple(players), tokens, mint.token("host"))


def first_event(wanted: NewGame, seating: Seating, match_id: str | None = None) -> Created:
    rules = resolve_rules(len(wanted.seats), **wanted.rules)
    setup = seating.setup(
        rules,
        shuffle_for(wanted.seed, 0)(rules.deck) if wanted.deck is None else wanted.deck,
        arranged=wanted.seed is not None or wanted.deck is not None,
        seed=wanted.seed,
        match_id=match_id,
    )
    return create(setup, seating.players, now())


def deal_again(last: Game, game_id: str, seed: int | None, match_id: str | None) -> Created:
    """A new deal for the same table, which keeps its tokens. The next seat starts."""
    rules = replace(last.rules, first_seat=(last.rules.first_seat + 1) % len(last.seats))
    setup = replace(
        last.setup,
        id=game_id,
        rules=rules,
        deck=shuffle_for(seed, 0)(rules.deck),
        arranged=seed is not None,
        seed=seed,
        forked_at=None,
        match_id=match_id,
    )
    return create(setup, last.players, now())


def start_game(backend: Backend, game_id: str, events: Sequence[Event]) -> Game:
    """Store a game's first events, unless it exists. Either way, the game just after them."""
    game = backend.games.create(game_id, events)
    summon_worker(backend, game)
    return game
