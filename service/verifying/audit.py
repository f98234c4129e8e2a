"""A pass over the whole store. It holds one stream at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from service.arenas.leaderboard import leaderboard_is_sound, rebuild_leaderboard
from service.backend import Backend
from service.store.arenas import ARENAS_DUE
from service.store.keys import index_key, key_of
from service.store.listing import lowest
from service.tokens import ID_PATTERN
from service.verifying.indexes import Indexes
from service.verifying.reading import KINDS, DamageError, read_stream
from service.verifying.rules import check_rules

_KEYS_A_SCAN = 1000


class Finding(NamedTuple):
    subject: str
    fault: str
    is_damage: bool = False
    """A damaged stream cannot be rebuilt from anything. An index can."""

    def __str__(self) -> str:
        return f"{self.subject}: {self.fault}"


class Audit:
    """Goes in steps, one for each stream and for each place in an index."""

    def __init__(self, backend: Backend, *, rebuild: bool = False) -> None:
        self._backend = backend
        self._redis = backend.redis
        self._rebuild = rebuild
        self._indexes = Indexes(backend, mend=rebuild)
        self.streams_checked = 0

    def count_steps(self) -> int:
        """Roughly, since the store may be in use."""
        sorted_sets = (key for key in self._index_keys() if self._redis.type(key) == "zset")
        return sum(1 for _ in self._stream_keys()) + sum(map(self._redis.zcard, sorted_sets)) + 1

    def steps(self) -> Iterator[list[Finding]]:
        for key in self._index_keys():
            yield from self._check_index(key)
        for kind, key in self._stream_keys():
            if (findings := self._check_stream(kind, key)) is not None:
                self.streams_checked += 1
            yield findings or []
        yield self._check_leaderboard()

    def findings(self) -> Iterator[Finding]:
        return (finding for step in self.steps() for finding in step)

    def _check_index(self, key: str) -> Iterator[list[Finding]]:
        if (held := self._redis.type(key)) not in ("zset", "none"):
            if self._rebuild:
                self._redis.delete(key)
            yield [Finding(key, f"holds a {held!s}, not a sorted set")]
            return
        for id, _ in self._redis.zscan_iter(key, count=_KEYS_A_SCAN):
            fault = self._indexes.fault_of_member(key, id)
            yield [Finding(key, fault)] if fault else []

    def _check_stream(self, kind: str, key: str) -> list[Finding] | None:
        """None if it has been deleted."""
        id = key.rpartition(":")[2]
        try:
            if not ID_PATTERN.fullmatch(id) or key != key_of(kind, id):
                raise DamageError("no stream is kept under such a key")
            stream = read_stream(self._redis, KINDS[kind], id)
            if stream is None:
                return None
            # First, since a game that breaks the rules is still served and listed.
            findings = [Finding(*fault) for fault in self._indexes.faults_of(stream)]
        except DamageError as damage:
            return [Finding(key, str(damage), is_damage=True)]
        try:
            check_rules(stream)
        except DamageError as damage:
            findings.append(Finding(key, str(damage), is_damage=True))
        return findings

    def _check_leaderboard(self) -> list[Finding]:
        """A running arena is often a deal ahead of the totals, so then they cannot be judged."""
        was_still = not lowest(self._redis, ARENAS_DUE, 1)
        if leaderboard_is_sound(self._backend):
            return []
        if self._rebuild:
            rebuild_leaderboard(self._backend)
        if was_still and not lowest(self._redis, ARENAS_DUE, 1):
            return [Finding("the leaderboard", "its totals are not those of the arenas")]
        return []

    def _stream_keys(self) -> Iterator[tuple[str, str]]:
        for kind in KINDS:
            for key in self._redis.scan_iter(key_of(kind, "?*"), _KEYS_A_SCAN):
                yield kind, key

    def _index_keys(self) -> Iterator[str]:
        keys = self._redis.scan_iter(index_key("*", "?"), _KEYS_A_SCAN)
        return (key for key in keys if ":index:ratings:" not in key)
