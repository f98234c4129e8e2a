"""Event streams in Redis: one atomic append, and state by replay."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Generic, Protocol, TypeVar

from redis import Redis, ResponseError

from domain.refusals import RefusalError
from service.errors import NotFoundError, UnreadableStreamError
from service.store.entries import Entry
from service.store.keys import index_key, key_of
from service.store.replicas import Replicas
from service.tokens import ID_PATTERN

CACHE_SIZE = 2000
_PAGE = 500
_BURIED_SECONDS = 24 * 60 * 60
_APPEND = files(__package__).joinpath("append.lua").read_text()
_DELETE = files(__package__).joinpath("delete.lua").read_text()
_BURY = """#!lua flags=allow-oom
if redis.call('XLEN', KEYS[1]) > 0 then return 0 end
redis.call('XADD', KEYS[1], 'MAXLEN', 0, '*', 'deleted', '')
return redis.call('EXPIRE', KEYS[1], ARGV[1])
"""


class Versioned(Protocol):
    @property
    def version(self) -> int: ...


State = TypeVar("State", bound=Versioned)
Event = TypeVar("Event", bound=Versioned)


@dataclass(frozen=True)
class Kind(Generic[State, Event]):
    """What the store needs to know of one kind of stream."""

    name: str
    encode: Callable[[Event], Entry]
    decode: Callable[[Entry], Event]
    replay: Callable[[Sequence[Event], State | None], State]
    indexes: Callable[[State], Mapping[str, int]] = lambda _: {}
    """The sorted sets that should list a stream in this state, with its score in each."""


@dataclass(frozen=True, slots=True)
class _Known(Generic[State]):
    state: State
    last_entry: str


class Streams(Generic[State, Event]):
    """All the streams of one kind. Any method may raise NotFoundError or UnreadableStreamError."""

    def __init__(self, redis: Redis, kind: Kind[State, Event], replicas: int = 0) -> None:
        self._redis = redis
        self._replicas = Replicas(redis, replicas) if replicas else None
        self._kind = kind
        self._append_script = redis.register_script(_APPEND)
        self._delete_script = redis.register_script(_DELETE)
        self._bury_script = redis.register_script(_BURY)
        self._cache: OrderedDict[str, _Known[State]] = OrderedDict()
        self._cache_lock = threading.Lock()

    def key(self, id: str) -> str:
        """The stream's key, which is also the channel that announces its appends."""
        if not ID_PATTERN.fullmatch(id):
            raise self._not_found()
        return key_of(self._kind.name, id)

    def load(self, id: str) -> State:
        """The current state."""
        return self._refresh(id, self._cache.get(id)).state

    def find(self, id: str) -> State | None:
        """The current state, or None if there is no such stream."""
        try:
            return self.load(id)
        except NotFoundError:
            return None

    def load_at(self, id: str, version: int) -> State:
        """The state as it was at a version that the stream has had."""
        state = None
        # Each page is a round trip, in which the process's other requests can run.
        for after in range(0, version, _PAGE):
            entries = self._read(id, str(after + 1), str(min(after + _PAGE, version)))
            state = self._replay(id, entries, state).state
        assert state is not None
        return state

    def events(self, id: str, after: int = 0, until: int | None = None) -> list[Event]:
        entries = self._read(id, str(after + 1), "+" if until is None else str(until))
        return self._decode(id, entries, after)

    def create(self, id: str, events: Sequence[Event]) -> State:
        """Start a stream, unless it exists. Either way, the state just after that many events."""
        known, stored = self._append(id, None, events)
        if self._replicas:
            self._replicas.confirm(self.key(id), known.last_entry)
        return known.state if stored else self.load_at(id, len(events))

    def update(self, id: str, decide: Callable[[State], Sequence[Event]]) -> State:
        """Append the events that `decide` makes of the current state, and return the new state.

        `decide` is first tried on the cached state, which costs one round trip when that is
        current. It is tried again if it was not, so no refusal rests on the cache alone.
        """
        cached = self._cache.get(id)
        known, is_fresh = cached or self._refresh(id, None), cached is None
        while True:
            try:
                events = decide(known.state)
            except RefusalError:
                if is_fresh:
                    raise
                events = ()
            if events:
                known, is_done = self._append(id, known, events)
            elif is_fresh:
                is_done = True
            else:
                known, is_done = self._refresh(id, known), False
            if is_done:
                if self._replicas:  # With no events too: that may be an unconfirmed write's retry.
                    self._replicas.confirm(self.key(id), known.last_entry)
                return known.state
            is_fresh = True

    def delete(self, id: str, agree: Callable[[State], bool] = lambda _: True) -> None:
        """Remove a stream and its index entries, if `agree` says yes to its very last state."""
        while agree((known := self._refresh(id, self._cache.get(id))).state):
            indexes = (index_key(index, id[0]) for index in self._kind.indexes(known.state))
            if self._delete_script([self.key(id), *indexes], [id, known.last_entry]):
                return

    def bury(self, id: str) -> bool:
        """Keep `create` off an id for as long as a retry could use it. False if it is in use."""
        return bool(self._bury_script([self.key(id)], [_BURIED_SECONDS]))

    def _append(
        self, id: str, known: _Known[State] | None, events: Sequence[Event]
    ) -> tuple[_Known[State], bool]:
        """The state after these events and True; or else the stream's actual state and False."""
        state = self._kind.replay(events, known.state if known else None)
        entries = [self._kind.encode(event) for event in events]
        scores = self._index_changes(known.state if known else None, state)
        reply = self._append_script(
            keys=[self.key(id), *(index_key(index, id[0]) for index in scores)],
            args=[
                id,
                known.last_entry if known else "",
                *scores.values(),
                *(field for entry in entries for field in entry),
            ],
        )
        if reply != 1:
            with self._reading(id):
                found = [Entry.read(entry_id, _pairs(fields)) for entry_id, fields in reply]
            # redis-py repeats a call whose reply was lost. The repeat finds its own entries.
            if entries[-1] not in found:
                return self._catch_up(id, known, found), False
        return self._remember(id, _Known(state, entries[-1].id)), True

    def _index_changes(self, before: State | None, after: State) -> dict[str, int | str]:
        old, new = self._kind.indexes(before) if before else {}, self._kind.indexes(after)
        if old == new:
            return {}
        return {
            index: new.get(index, "") for index in {*old, *new} if old.get(index) != new.get(index)
        }

    def _refresh(self, id: str, known: _Known[State] | None) -> _Known[State]:
        return self._catch_up(id, known, self._read(id, known.last_entry if known else "-", "+"))

    def _catch_up(
        self, id: str, known: _Known[State] | None, entries: list[Entry]
    ) -> _Known[State]:
        """Apply `entries`, which were read from the last known entry onwards."""
        if known is None:
            return self._remember(id, self._replay(id, entries, None))
        if not entries or entries[0].id != known.last_entry:
            # The history that the cache saw is gone: deleted, restored or failed over.
            with self._cache_lock:
                self._cache.pop(id, None)
            return self._refresh(id, None)
        if len(entries) > 1:
            known = self._replay(id, entries[1:], known.state)
        return self._remember(id, known)

    def _replay(self, id: str, entries: list[Entry], state: State | None) -> _Known[State]:
        if not entries:
            raise self._not_found()
        events = self._decode(id, entries, state.version if state else 0)
        with self._reading(id):
            return _Known(self._kind.replay(events, state), entries[-1].id)

    def _decode(self, id: str, entries: list[Entry], after: int) -> list[Event]:
        with self._reading(id):
            events = [self._kind.decode(entry) for entry in entries]
            if events and events[-1].version != after + len(events):
                raise ValueError("its versions have a gap")
            return events

    def _read(self, id: str, first: str, last: str) -> list[Entry]:
        try:
            reply: Any = self._redis.xrange(self.key(id), first, last)
        except ResponseError as error:
            if "WRONGTYPE" not in str(error):
                raise
            raise UnreadableStreamError(f"The stored {self._kind.name} {id} is damaged.") from None
        with self._reading(id):
            return [Entry.read(entry_id, fields) for entry_id, fields in reply]

    def _remember(self, id: str, known: _Known[State]) -> _Known[State]:
        with self._cache_lock:
            self._cache[id] = known
            self._cache.move_to_end(id)
            if len(self._cache) > CACHE_SIZE:
                self._cache.popitem(last=False)
        return known

    @contextmanager
    def _reading(self, id: str) -> Iterator[None]:
        try:
            yield
        except (LookupError, TypeError, ValueError) as error:
            # The cause's text could name a hidden card, so only its type is passed on.
            raise UnreadableStreamError(
                f"The stored {self._kind.name} {id} is damaged, or was written by a newer "
                f"release ({type(error).__name__})."
            ) from None

    def _not_found(self) -> NotFoundError:
        return NotFoundError(f"There is no {self._kind.name} with this id.")


def _pairs(flat: list[str]) -> dict[str, str]:
    return dict(zip(flat[::2], flat[1::2], strict=True))
