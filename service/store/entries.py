"""A stream entry: the envelope in which every event is stored."""

import random
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, NamedTuple, Self

import orjson

FORMAT = "1"


class Entry(NamedTuple):
    """Every entry has the same fields, which lets Redis store their names once."""

    id: str
    """`<version>-<milliseconds><three random digits>`.

    A restored backup or a failover can hand out a version again, but not an id.
    """
    format: str
    type: str
    data: str
    effects: str

    @classmethod
    def new(cls, version: int, at: int, type: str, data: str, effects: str = "") -> Self:
        return cls(f"{version}-{at * 1000 + random.randrange(1000)}", FORMAT, type, data, effects)

    @classmethod
    def of_fields(cls, event: Any, type: str) -> Self:
        """An entry whose data is the event's fields as JSON. The event is a dataclass."""
        fields = asdict(event)
        version, at = fields.pop("version"), fields.pop("at")
        return cls.new(version, at, type, orjson.dumps(fields).decode())

    @classmethod
    def read(cls, id: str, fields: Mapping[str, str]) -> Self:
        return cls(id, fields["format"], fields["type"], fields["data"], fields["effects"])

    def fields(self) -> dict[str, Any]:
        """What `of_fields` stored."""
        version, at = self.version_and_time()
        return {"version": version, "at": at, **orjson.loads(self.data)}

    def version_and_time(self) -> tuple[int, int]:
        """Raises ValueError for a format that this release does not know."""
        if self.format != FORMAT:
            raise ValueError(f"entry {self.id} has format {self.format}, not {FORMAT}")
        version, _, stamp = self.id.partition("-")
        return int(version), int(stamp) // 1000
