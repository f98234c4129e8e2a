"""The streams of one kind as Redis holds them: entries, and the scripts that write them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

from redis import Redis, ResponseError

from domain.ids import ID_PATTERN
from domain.refusals import NoSuchStreamError
from service.connections.keys import deletions_key, index_key, key_of
from service.connections.scripts import script
from service.errors import DeletedError
from service.store.entries import Entry

KEYS_A_SCAN = 1000
WHILE_RETRIES_LAST = 24 * 60 * 60
FOR_GOOD = 100 * 365 * WHILE_RETRIES_LAST
"""Two lifetimes for a tombstone, in seconds."""

_APPEND = files(__package__).joinpath("append.lua").read_text()
_DELETE = files(__package__).joinpath("delete.lua").read_text()
_TOMBSTONE = """
if read('XLEN', KEYS[1]) > 0 then return 0 end
write('XADD', KEYS[1], 'MAXLEN', 0, '*', 'deleted', '')
write('EXPIRE', KEYS[1], ARGV[1])
return 1
"""


class Log:
    """Reading what is no entry raises LookupError or TypeError."""

    def __init__(self, redis: Redis, kind: str) -> None:
        self._redis = redis
        self._kind = kind
        self._append = script(redis, _APPEND)
        self._delete = script(redis, _DELETE, when_full=True)
        self._tombstone = script(redis, _TOMBSTONE, when_full=True)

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

    def delete(self, id: str, last_entry: str, indexes: Iterable[str], tombstone: int) -> bool:
        return self._delete_keys(id, last_entry, (index_key(i, id[0]) for i in indexes), tombstone)

    def delete_unread(self, id: str) -> None:
        """Nothing says which indexes list it, so this scans for them all."""
        indexes = self._redis.scan_iter(index_key("*", id[0]), KEYS_A_SCAN, _type="zset")
        listing = [key for key in indexes if self._redis.zscore(key, id) is not None]
        self._delete_keys(id, "*", listing, tombstone=0)

    def leave_tombstone(self, id: str, seconds: int) -> bool:
        return bool(self._tombstone([self.key(id)], [seconds]))

    def has_tombstone(self, id: str) -> bool:
        """No other stream expires."""
        return self._redis.ttl(self.key(id)) >= 0

    def _delete_keys(
        self, id: str, last_entry: str, listing: Iterable[str], tombstone: int
    ) -> bool:
        keys = [self.key(id), deletions_key(id[0]), *listing]
        return bool(self._delete(keys, [id, last_entry, tombstone]))


def _pairs(flat: list[str]) -> dict[str, str]:
    return dict(zip(flat[::2], flat[1::2], strict=True))
