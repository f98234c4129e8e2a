"""Saying where a bot hangs."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)

_SHORTEST_PATIENCE, _LONGEST_PATIENCE = 1.0, 10.0
_LONGEST_SILENCE = 300.0


@contextmanager
def watching(bot_name: str, place: str, seconds_left: float) -> Iterator[None]:
    """Speaks up once the turn's clock or our patience has run out, and then ever more rarely."""
    answered = threading.Event()

    def watch() -> None:
        waited = pause = min(max(_SHORTEST_PATIENCE, seconds_left), _LONGEST_PATIENCE)
        while not answered.wait(pause):
            log.warning("%s: %s has not answered for %.0f s.", place, bot_name, waited)
            pause = min(waited, _LONGEST_SILENCE)
            waited += pause

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        answered.set()
