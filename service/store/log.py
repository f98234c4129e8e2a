"""The streams of one kind as Redis holds them: entries, and the scripts that write them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

from redis import Redis, ResponseError

from domain.ids import ID_PATTERN
from domain.refusals import NoSuchStreamError
from service.connections.keys import index_key, key_of
from service.errors import DeletedError
from service.store.entries import Entry

KEYS_A_SCAN = 1000

_TOMBSTONE_SECONDS = 24 * 60 * 60
_APPEND = files(__package__).joinpath("append.lua").read_text()
_DELETE = files(__package__).joinpath("delete.lua").read_text()
_TOMBSTONE = """#!lua flags=allow-oom
if redis.call('XLEN', KEYS[1]) > 0 then return 0 end
redis.call('XADD', KEYS[1], 'MAXLEN', 0, '*', 'deleted', '')
return redis.call('EXPIRE', KEYS[1], ARGV[1])
"""


class Log:
    """Reading what is no entry raises LookupError or TypeError."""

    def __init__(self, redis: Redis, kind: str) -> None:
        self._redis = redis
        self._kind = kind
        self._append = redis.register_script(_APPEND)
        self._delete = redis.register_script(_DELETE)
        self._tombstone = redis.register_script(_TOMBSTONE)

    def key(self, id: str) -> str:
        if not ID_PATTERN.fullmatch(id):
            raise NoSuchStreamError(self._kind)
        return key_of(self._kind, id)

    def keys(self) -> Iterator[str]:
        """All that have this kind's prefix. A scan can give one twice."""
        return self._redis.scan_iter(key_of(self._kind, "?*"), KEYS_A_SCAN)

    def read(self, id: str, first: str, last: str) -> list[Entry]:
        try:
            reply: Any = self._redis.xrange(self.key(id), first, last)
        except ResponseError as error:
            if "WRONGTYPE" in str(error):
                raise TypeError("the key holds no stream") from None
            raise
        return [Entry.read(entry_id, fields) for entry_id, fields in reply]

    def append(
        self, id: str, after: str, entries: Sequence[Entry], scores: Mapping[str, int | None]
    ) -> list[Entry] | None:
        """None if it is stored. Otherwise `after` is not the last entry: these are from it onwards.

        `scores` are the stream's new places in indexes, with None for one that it leaves.
        """
        reply = self._append(
            keys=[self.key(id), *(index_key(index, id[0]) for index in scores)],
            args=[
                id,
                after,
                *("" if score is None else score for score in scores.values()),
                *(field for entry in entries for field in entry),
            ],
        )
        if reply == 1:
            return None
        if reply == 0:
            raise DeletedError(self._kind)
        found = [Entry.read(entry_id, _pairs(fields)) for entry_id, fields in reply]
        # redis-py repeats a call whose reply was lost. The repeat finds its own entries.
        return None if entries[-1] in found else found

    def delete(self, id: str, last_entry: str, indexes: Iterable[str]) -> bool:
        keys = [self.key(id), *(index_key(index, id[0]) for index in indexes)]
        return bool(self._delete(keys, [id, last_entry]))

    def delete_unread(self, id: str) -> None:
        """Nothing says which indexes list it, so this scans for them all."""
        self._redis.delete(self.key(id))
        for key in self._redis.scan_iter(index_key("*", id[0]), KEYS_A_SCAN, _type="zset"):
            self._redis.zrem(key, id)

    def leave_tombstone(self, id: str) -> bool:
        return bool(self._tombstone([self.key(id)], [_TOMBSTONE_SECONDS]))


def _pairs(flat: list[str]) -> dict[str, str]:
    return dict(zip(flat[::2], flat[1::2], strict=True))
