"""How long each connection has kept a web process busy.

gevent runs one greenlet at a time, and a connection has its own. So the time between two switches
is that connection's work, whatever it was, and its waits for Redis or for news are left out.
"""

import time
from time import perf_counter
from typing import Any

import greenlet

_LONGEST_RUN_SECONDS = 0.01
_ONE_ROUND_SECONDS = 1e-6
"""Any sleep above zero lets every other connection that is ready run first."""

_switched_at = 0.0


def start() -> None:
    """For a process whose requests are greenlets of this thread. Without it, no time is counted."""
    global _switched_at
    _switched_at = perf_counter()
    greenlet.settrace(_on_switch)


def lap() -> float:
    """The seconds that the current greenlet has run since it last asked."""
    if not _switched_at:
        return 0.0
    running: Any = greenlet.getcurrent()
    so_far = perf_counter() - _switched_at
    seconds: float = getattr(running, "busy_seconds", 0.0) + so_far
    running.busy_seconds = -so_far  # The next switch adds the whole of this run.
    return seconds


def give_way() -> None:
    """Requests that are already there to be read, and need no Redis, never wait by themselves."""
    if _switched_at and perf_counter() - _switched_at > _LONGEST_RUN_SECONDS:
        time.sleep(_ONE_ROUND_SECONDS)


def _on_switch(_event: str, greenlets: tuple[Any, Any]) -> None:
    global _switched_at
    left, moment = greenlets[0], perf_counter()
    left.busy_seconds = getattr(left, "busy_seconds", 0.0) + moment - _switched_at
    _switched_at = moment
