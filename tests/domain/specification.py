"""Given these events, when this command, then these events. For any kind of stream."""

from functools import reduce

import pytest

from domain.refusals import RefusalError

NOW = 1_700_000_000_000


class Specification:
    def __init__(self, decide, evolve, events=(), command=None, now=NOW):
        self._decide, self._evolve = decide, evolve
        self._events, self._command, self._now = events, command, now

    def given(self, *events):
        return Specification(self._decide, self._evolve, (*self._events, *events))

    def when(self, command, now=NOW):
        return Specification(self._decide, self._evolve, self._events, command, now)

    @property
    def state(self):
        return reduce(self._evolve, self._events, None)

    @property
    def decided(self):
        return list(self._decide(self.state, self._command, self._now))

    def then(self, *events):
        """Exactly these, so none means that nothing is stored. Returns the state after them."""
        assert self.decided == list(events), self.decided
        return self.given(*events).state

    def then_refused(self, error_type, words=""):
        with pytest.raises(RefusalError, match=words or None) as caught:
            self.then()
        assert caught.type is error_type, caught.value
