"""Tickets, for a browser's EventSource, which can send no header.

A ticket is safe in a URL: it opens one game's events for a minute, and does nothing else.
"""

from typing import TypedDict

import orjson

from service.backend import Backend
from service.callers import Caller, seat_of
from service.errors import UnauthorizedError
from service.store.keys import key_of
from service.tokens import Mint, hash_token

TICKET_SECONDS = 60


class Ticket(TypedDict):
    ticket: str
    expires_in: int


def issue_ticket(backend: Backend, game_id: str, caller: Caller, mint: Mint) -> Ticket:
    seat_of(backend.games.load(game_id), caller)
    ticket = mint.token("ticket")
    backend.redis.set(_key(game_id, ticket), orjson.dumps(caller._asdict()), ex=TICKET_SECONDS)
    return {"ticket": ticket, "expires_in": TICKET_SECONDS}


def holder_of(backend: Backend, game_id: str, ticket: str) -> Caller:
    stored = backend.redis.get(_key(game_id, ticket))
    if stored is None:
        raise UnauthorizedError("This ticket has expired, or is for another game. Get a new one.")
    return Caller(**orjson.loads(stored))


def _key(game_id: str, ticket: str) -> str:
    return key_of("ticket", hash_token(f"{game_id}:{ticket}"))
