"""Saying that the search is being compiled, which only numba knows."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from numba.core import event

NOTICE = "Compiling the strongest bots. This happens once, and takes about a minute."


def announcing(announce: Callable[[str], object]) -> AbstractContextManager[object]:
    """It says nothing if all comes from the cache."""
    return event.install_listener("numba:compile", _Announcer(announce))


class _Announcer(event.Listener):
    def __init__(self, announce: Callable[[str], object]) -> None:
        self._announce = announce
        self._announced = False

    def on_start(self, _: event.Event) -> None:
        if not self._announced:
            self._announced = True
            self._announce(NOTICE)

    def on_end(self, _: event.Event) -> None:
        pass
