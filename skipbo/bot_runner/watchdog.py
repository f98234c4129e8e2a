"""Saying where a bot hangs.

It is a process of its own, since a bot that is stuck in compiled code can stop every thread.
"""

import json
import logging
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from skipbo.server.logs import configure_logging

log = logging.getLogger(__name__)

_SHORTEST_PATIENCE, _LONGEST_PATIENCE = 1.0, 10.0
_LONGEST_SILENCE = 300.0


class Watchdog:
    """Its process ends with this one, when the pipe between them closes."""

    def __init__(self, bot_name: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, bot_name],
            stdin=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,  # Out of Ctrl-C's way.
        )

    @contextmanager
    def watching(self, place: str, seconds_left: float) -> Iterator[None]:
        self._tell(place, min(max(_SHORTEST_PATIENCE, seconds_left), _LONGEST_PATIENCE))
        try:
            yield
        finally:
            self._tell(place, None)

    def _tell(self, place: str, patience: float | None) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # The games matter more than their watchdog.
            self._process.stdin.write(f"{json.dumps([place, patience])}\n".encode())


class _Watch(NamedTuple):
    due: float
    since: float


def _watch(bot_name: str, lines: queue.SimpleQueue[str]) -> None:
    watches: dict[str, _Watch] = {}
    while True:
        timeout = max(0, min(watches.values()).due - time.monotonic()) if watches else None
        with suppress(queue.Empty):
            place, patience = json.loads(lines.get(timeout=timeout))
            if patience is None:
                del watches[place]
            else:
                watches[place] = _Watch(time.monotonic() + patience, time.monotonic())
        now = time.monotonic()
        for place, (due, since) in watches.items():
            if due <= now:
                log.warning("%s: %s has not answered for %.0f s.", place, bot_name, now - since)
                watches[place] = _Watch(now + min(now - since, _LONGEST_SILENCE), since)


def _main(bot_name: str) -> None:
    configure_logging("bot")
    lines = queue.SimpleQueue[str]()
    threading.Thread(target=_watch, args=(bot_name, lines), daemon=True).start()
    for line in sys.stdin:
        lines.put(line)


if __name__ == "__main__":
    _main(sys.argv[1])
