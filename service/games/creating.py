"""Creating a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypedDict

from domain.cards import Cards
from domain.decide import create
from domain.rules import resolve_rules
from domain.seating import Player, Setup
from domain.views import View, view
from service.backend import Backend
from service.clock import now
from service.games.commands import shuffle_for, summon_worker
from service.tokens import Mint, hash_token


@dataclass(frozen=True)
class NewGame:
    seats: Sequence[Player]
    rules: Mapping[str, Any] = field(default_factory=dict)
    seed: int | None = None
    deck: Cards | None = None


class CreatedGame(TypedDict):
    id: str
    tokens: list[str | None]
    host_token: str
    game: View


def create_game(backend: Backend, wanted: NewGame, mint: Mint) -> CreatedGame:
    """With the same mint, a second call finds the first one's game and gives the same answer."""
    rules = resolve_rules(len(wanted.seats), **wanted.rules)
    host_token = mint.token("host")
    setup = Setup(
        id=mint.id("game"),
        rules=rules,
        deck=shuffle_for(wanted.seed, 0)(rules.deck) if wanted.deck is None else wanted.deck,
        arranged=wanted.seed is not None or wanted.deck is not None,
        seed=wanted.seed,
        host_hash=hash_token(host_token),
    )
    players, tokens = hand_out_tokens(wanted.seats, mint)
    game = backend.games.create(setup.id, [create(setup, players, now())])
    summon_worker(backend, game)
    return {"id": setup.id, "tokens": tokens, "host_token": host_token, "game": view(game, None)}


def hand_out_tokens(
    seats: Sequence[Player], mint: Mint
) -> tuple[tuple[Player, ...], list[str | None]]:
    """A token for each person, and the players who hold their hashes."""
    tokens = [
        None if player.bot or player.is_open else mint.token(f"seat {seat}")
        for seat, player in enumerate(seats)
    ]
    players = tuple(
        replace(player, token_hash=hash_token(token)) if token else player
        for player, token in zip(seats, tokens, strict=True)
    )
    return players, tokens
