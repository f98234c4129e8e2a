"""Storing a value as a JSON object whose names and defaults are fixed here, not by its class."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

import orjson

from service.store.entries import Entry

_T = TypeVar("_T")
_ALWAYS_STORED: Any = object()


class Form(NamedTuple):
    """How a value that JSON has no type for is written and read."""

    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


AS_IS = Form(lambda value: value, lambda value: value)
TUPLE = Form(list, tuple)


def nullable(form: Form) -> Form:
    return Form(
        lambda value: None if value is None else form.write(value),
        lambda value: None if value is None else form.read(value),
    )


def tuple_of(form: Form) -> Form:
    return Form(lambda items: [*map(form.write, items)], lambda items: (*map(form.read, items),))


class Field(NamedTuple):
    name: str
    """As it is stored."""
    form: Form = AS_IS
    default: Any = _ALWAYS_STORED
    """Left out, so that a release that has never heard of the field can read the entry."""


class Shape(Generic[_T]):
    """Each keyword is one of the dataclass's attributes, but for an event's version and time."""

    def __init__(self, cls: type[_T], /, **fields: Field) -> None:
        declared = {field.name for field in dataclasses.fields(cls)} - {"version", "at"}  # type: ignore[arg-type]
        if odd := declared ^ fields.keys():
            raise TypeError(f"{cls.__name__} and its stored shape differ in {sorted(odd)}")
        self.cls = cls
        self._fields = fields
        self._names = {field.name for field in fields.values()}
        self.form = Form(self.write, self.read)

    def write(self, value: _T) -> dict[str, Any]:
        return {
            field.name: field.form.write(held)
            for attribute, field in self._fields.items()
            if (held := getattr(value, attribute)) != field.default
        }

    def read(self, stored: Mapping[str, Any], **from_id: int) -> _T:
        """A field that this release does not know could change the game, so it is never skipped."""
        if not self._names.issuperset(stored):
            raise ValueError(f"unknown field in {self.cls.__name__}")
        fields = {attribute: _read(field, stored) for attribute, field in self._fields.items()}
        return self.cls(**fields, **from_id)


class JsonCodec:
    """For a kind whose events are each one JSON object. Each keyword is a stored type."""

    def __init__(self, **shapes: Shape[Any]) -> None:
        self._shapes = shapes
        self._types = {shape.cls: type for type, shape in shapes.items()}

    def encode(self, event: Any) -> Entry:
        stored_type = self._types[type(event)]
        data = as_json(self._shapes[stored_type].write(event))
        return Entry.new(event.version, event.at, stored_type, data)

    def decode(self, entry: Entry) -> Any:
        version, at = entry.version_and_time()
        return self._shapes[entry.type].read(orjson.loads(entry.data), version=version, at=at)


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()


def _read(field: Field, stored: Mapping[str, Any]) -> Any:
    if field.default is not _ALWAYS_STORED and field.name not in stored:
        return field.default
    return field.form.read(stored[field.name])
