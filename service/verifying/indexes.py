"""Holding the indexes to the streams.

A place in an index counts as wrong, and is mended, only while its stream still ends where it did
when it was read. So a move that lands meanwhile is neither reported nor undone.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from redis import ResponseError

from service.backend import Backend
from service.clock import now
from service.errors import UnreadableStreamError
from service.store.arenas import ARENAS_DUE
from service.store.due import DUE, LONGEST_PUT_OFF_MS
from service.store.keys import index_key, key_of
from service.tokens import ID_PATTERN
from service.verifying.reading import KINDS, DamageError, Stream, read_stream

# KEYS: an index, then streams. ARGV: an id, its score ('' to remove), each stream's last entry.
_MEND = """#!lua
for i = 2, #KEYS do
  local last = redis.call('XREVRANGE', KEYS[i], '+', '-', 'COUNT', 1)[1]
  if (last and last[1] or '') ~= ARGV[i + 1] then return 0 end
end
if ARGV[2] == '' then
  redis.call('ZREM', KEYS[1], ARGV[1])
else
  redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
  redis.call('PUBLISH', KEYS[1], '')
end
return 1
"""


class Indexes:
    def __init__(self, backend: Backend, *, mend: bool) -> None:
        self._backend = backend
        self._redis = backend.redis
        self._mend = self._redis.register_script(_MEND) if mend else None

    def faults_of(self, stream: Stream) -> list[tuple[str, str]]:
        """Each index that ought to list the stream and does not, or not at the right score."""
        keys = (index_key(index, stream.id[0]) for index in stream.kind.indexes(stream.state))
        return [(key, fault) for key in keys if (fault := self._settle(key, stream.id, stream))]

    def fault_of_member(self, key: str, id: str) -> str | None:
        """What is wrong, if the index lists an id that it ought not to."""
        if not ID_PATTERN.fullmatch(id) or key != index_key(_name(key), id[0]):
            if self._mend:
                self._redis.zrem(key, id)
            return "lists something that cannot belong in it"
        with suppress(DamageError):  # That is reported with the stream.
            stream = self._find(id)
            if stream is None or _name(key) not in stream.kind.indexes(stream.state):
                return self._settle(key, id, stream)
        return None

    def _settle(self, key: str, id: str, stream: Stream | None) -> str | None:
        while True:
            wanted = stream.kind.indexes(stream.state).get(_name(key)) if stream else None
            fault = self._judge(key, id, stream, wanted)
            if fault is None or self._still_holds(key, id, stream, wanted):
                return fault
            stream = self._find(id)

    def _judge(self, key: str, id: str, stream: Stream | None, wanted: int | None) -> str | None:
        found, is_due_index = self._score(key, id), _name(key) in (DUE, ARENAS_DUE)
        if stream is None or wanted is None:
            return None if found is None else f"lists {id}, which it should not"
        if found is None:
            return None if is_due_index and self._is_done(stream) else f"lacks {id}"
        # Sweepers put a due time off, and one that is early does no harm.
        is_right = found == wanted or (is_due_index and found <= now() + LONGEST_PUT_OFF_MS)
        return None if is_right else f"lists {id} at the wrong place"

    def _score(self, key: str, id: str) -> float | None:
        try:
            return self._redis.zscore(key, id)
        except ResponseError as error:
            if "WRONGTYPE" in str(error):
                return None
            raise

    def _is_done(self, stream: Stream) -> bool:
        """Whether a worker has rightly taken it out of its due index."""
        state = stream.state
        if stream.kind.name == "arena":
            return not state.in_play
        if state.result is None:
            return False
        with suppress(UnreadableStreamError):
            match = self._backend.matches.find(state.setup.match_id or "")
            if match and match.winners is None and match.game_ids[-1] == stream.id:
                return False
            arena = self._backend.arenas.find(state.setup.arena_id or "")
            if arena and stream.id in map(arena.created.game_id, arena.in_play):
                return False
        return True

    def _still_holds(self, key: str, id: str, stream: Stream | None, wanted: int | None) -> bool:
        """Whether the stream is as it was read. If so, and mending is asked for, it is done."""
        ends = {stream.key: stream.last_entry} if stream else {key_of(k, id): "" for k in KINDS}
        if self._mend:
            score = "" if wanted is None else wanted
            return bool(self._mend([key, *ends], [id, score, *ends.values()]))
        return all(self._last_entry(name) == end for name, end in ends.items())

    def _last_entry(self, key: str) -> str:
        last: Sequence[Any] = self._redis.xrevrange(key, count=1) or ()
        return str(last[0][0]) if last else ""

    def _find(self, id: str) -> Stream | None:
        streams = (read_stream(self._redis, kind, id) for kind in KINDS.values())
        return next(filter(None, streams), None)


def _name(key: str) -> str:
    return key.partition(":index:")[2]
