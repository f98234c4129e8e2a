"""When to try again, and when to give up."""

import random
import time

from .errors import UnavailableError

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0
_jitter = random.SystemRandom()  # Not the shared generator, which a user's bot may have seeded.


class Backoff:
    """For one run of failures. Its time counts from the first of them."""

    def __init__(self) -> None:
        self._first_failure: float | None = None
        self._pause = _FIRST_PAUSE

    def wait(self, error: UnavailableError, seconds: float, retry_after: float = 0) -> None:
        """Pause before the next try, or raise the error if that would be `seconds` too late."""
        now = time.monotonic()
        if self._first_failure is None:
            self._first_failure = now
        pause = retry_after + self._pause * _jitter.uniform(0.5, 1)
        if now + pause > self._first_failure + seconds:
            raise error
        time.sleep(pause)
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)
