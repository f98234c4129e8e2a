"""Creating an arena, watching it and cancelling it."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import comb
from typing import Any, TypedDict

from redis import RedisError

from domain.refusals import GameOverError, InvalidInputError
from domain.rules import Rules, resolve_rules
from domain.seating import Player
from service.arenas.arena import Arena, ArenaCancelled, ArenaCreated, ArenaEvent
from service.arenas.views import ArenaView, arena_view
from service.backend import Backend
from service.callers import Caller
from service.clock import now
from service.errors import (
    BotsUnavailableError,
    NotFoundError,
    UnauthorizedError,
    UnreadableStreamError,
)
from service.players import as_registered
from service.store.arenas import ARENAS_DUE, ARENAS_PUBLIC
from service.store.listing import lowest, page
from service.tokens import Mint, hash_token, matches

MOST_ENTRANTS = 8
MOST_GAMES = 10_000
MOST_STORED_GAMES = 1000
MOST_RUNNING = 100
DEALS_AT_ONCE = 4


@dataclass(frozen=True, kw_only=True)
class NewArena:
    entrants: Sequence[Player]
    games: int
    turn_seconds: float
    rules: Mapping[str, Any] = field(default_factory=dict)
    public: bool = False


class CreatedArena(TypedDict):
    id: str
    host_token: str
    arena: ArenaView


class ArenaPage(TypedDict):
    arenas: list[ArenaView]
    next_cursor: str | None


def create_arena(backend: Backend, wanted: NewArena, caller: Caller, mint: Mint) -> CreatedArena:
    """With the same mint, a second call finds the first one's arena and gives the same answer."""
    if caller.token_hash:
        raise UnauthorizedError("Send a registered player's key, or no Authorization at all.")
    arena_id, host_token = mint.id("arena"), mint.token("host")
    entrants, rules = _entrants(backend, wanted), resolve_rules(2, **wanted.rules)
    registered = [name for name, player in entrants.items() if player.registered]
    _check_size(wanted.games, len(entrants), len(registered))
    _check_room(backend, arena_id)
    created = ArenaCreated(
        version=1,
        at=now(),
        id=arena_id,
        names=list(entrants),
        registered=registered,
        rated=_rated(entrants, rules, caller),
        rules=rules,
        games=wanted.games,
        deals_at_once=DEALS_AT_ONCE,
        turn_seconds=wanted.turn_seconds,
        public=wanted.public,
        host_hash=hash_token(host_token),
        secret=secrets.token_hex(32),
    )
    arena = backend.arenas.create(arena_id, [created])
    with suppress(RedisError):  # The arena is due, so the sweeper makes up for it.
        backend.jobs.in_background("tend_arena", arena_id)
    return {"id": arena_id, "host_token": host_token, "arena": arena_view(arena)}


def look_at_arena(
    backend: Backend, arena_id: str, wait: float, after: int | None = None
) -> ArenaView:
    """Waits for a version beyond `after` if that is given, and otherwise for the end."""

    def has_news(arena: Arena) -> bool:
        return not arena.in_play or (after is not None and arena.version > after)

    channels = [backend.arenas.key(arena_id)]
    arena = backend.wakeups.poll(channels, lambda: backend.arenas.load(arena_id), has_news, wait)
    if not arena.in_play:
        # Whoever sees the end must find all its games on the leaderboard.
        backend.rated_points.count(arena)
    return arena_view(arena)


def cancel_arena(backend: Backend, arena_id: str, caller: Caller) -> ArenaView:
    def decide(arena: Arena) -> list[ArenaEvent]:
        if not caller.is_operator and not matches(caller.token_hash, arena.created.host_hash):
            raise UnauthorizedError(
                "Send this arena's host token, as 'Authorization: Bearer TOKEN'."
            )
        if arena.status == "finished":
            raise GameOverError("The arena has finished.")
        return [] if arena.cancelled else [ArenaCancelled(arena.version + 1, now())]

    return arena_view(backend.arenas.update(arena_id, decide))


def list_arenas(backend: Backend, limit: int, cursor: str | None = None) -> ArenaPage:
    """The public ones, newest first. One that is damaged does not spoil the list."""
    listed, following = page(backend.redis, [ARENAS_PUBLIC], limit, cursor)
    views = []
    for _, arena_id in listed:
        with suppress(NotFoundError, UnreadableStreamError):
            views.append(arena_view(backend.arenas.load(arena_id)))
    return {"arenas": views, "next_cursor": following}


def _entrants(backend: Backend, wanted: NewArena) -> dict[str, Player]:
    entrants: dict[str, Player] = {}
    for place, player in enumerate(wanted.entrants):
        if player.registered:
            player = as_registered(backend, player, f"entrants.{place}.player")
        assert player.name
        if player.name in entrants:
            raise InvalidInputError(f"entrants.{place}", f"{player.name} is entered twice.")
        entrants[player.name] = player
    return entrants


def _rated(entrants: Mapping[str, Player], rules: Rules, caller: Caller) -> list[str]:
    """A registered player is rated only where it chose the moment and the clock itself."""
    if rules != resolve_rules(2):
        return []
    return [name for name, player in entrants.items() if player.bot or name == caller.player]


def _check_size(games: int, entrants: int, registered: int) -> None:
    in_all = games * comb(entrants, 2)
    stored = in_all - games * comb(entrants - registered, 2)
    for count, most, kind in (
        (in_all, MOST_GAMES, "games in all"),
        (stored, MOST_STORED_GAMES, "games with registered players"),
    ):
        if count > most:
            raise InvalidInputError(
                "games", f"That makes {count} {kind}, and an arena can have {most}."
            )


def _check_room(backend: Backend, arena_id: str) -> None:
    running = lowest(backend.redis, ARENAS_DUE, MOST_RUNNING)
    if len(running) == MOST_RUNNING and backend.arenas.find(arena_id) is None:
        raise BotsUnavailableError(
            f"{MOST_RUNNING} arenas are running. Ask again when one is over."
        )
