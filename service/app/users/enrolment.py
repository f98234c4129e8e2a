"""Bringing users to a table. A user's stream gets the name first, and the game gets an alias."""

import secrets
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from domain.callers import Caller
from domain.game.commands import Command
from domain.user.commands import Appear, Who
from domain.user.events import UserEvent
from domain.user.identity import account_id
from domain.user.state import User
from service.backend import Backend

Enrol = Callable[[str, str | None], User]
"""Takes a user's id and the name that it appears under."""

_C = TypeVar("_C", bound=Command)


def who(user_id: str, key_hash: str | None = None) -> Who:
    id = account_id(user_id)
    return Who(user_id, id[0] + secrets.token_hex(len(id))[1 : len(id)], key_hash)


def with_users(backend: Backend, game_id: str, caller: Caller, build: Callable[[Enrol], _C]) -> _C:
    """A game's command, with its users enrolled. It is tried first, so a refusal stores nothing."""
    unstored: list[UserEvent] = []

    @cache  # A user who is named twice must not pass for two.
    def one_who(user_id: str) -> Who:
        return who(user_id, caller.key_hash if user_id == caller.user_id else None)

    def pretend(user_id: str, name: str | None) -> User:
        user, events = backend.users.preview(account_id(user_id), Appear(one_who(user_id), name))
        unstored.extend(events)
        return user

    def enrol(user_id: str, name: str | None) -> User:
        return backend.users.execute(account_id(user_id), Appear(one_who(user_id), name))[0]

    command = build(pretend)
    if unstored and backend.games.preview(game_id, command)[1]:
        return build(enrol)
    return command
