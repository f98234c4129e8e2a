"""Waiting on a caller's behalf, for only as long as its key works."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from domain.callers import Caller
from service.app.auth import recheck
from service.backend import Backend

_T = TypeVar("_T")


def poll_as(
    backend: Backend,
    caller: Caller,
    channels: Sequence[str],
    read: Callable[[Caller], _T],
    is_ready: Callable[[_T], bool],
    seconds: float,
) -> _T:
    """A long poll that ends, refused, as soon as the caller's key stops working."""
    if not seconds:
        return read(caller)
    channels = [*channels, *account_channels(backend, caller)]
    return backend.subscriptions.poll(
        channels, lambda: read(recheck(backend, caller)), is_ready, seconds
    )


def account_channels(backend: Backend, caller: Caller) -> list[str]:
    """Where a change to the caller's keys is announced."""
    if caller.account_id is None:
        return []
    return [(backend.players if caller.player else backend.users).key(caller.account_id)]
