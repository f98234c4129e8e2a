"""Base schemas, and fields that are stricter or kinder than marshmallow's own."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate

from domain.cards import ALL_CARDS
from domain.rules import MAX_SEATS
from domain.user.identity import USER_ID, USER_ID_RULE

MAX_NAME_LENGTH = 64
MAX_MOVE_LENGTH = 64
MAX_VERSION = 2**31 - 1

_EXACT_BELOW = 2**53
"""From here on, several whole numbers are read as the same float."""

# Control characters, line breaks, and the marks that would turn the text after a name around.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Request(Schema):
    """An unknown field is a fault."""

    error_messages = {"type": "Must be a JSON object."}  # noqa: RUF012


class Nothing(Request):
    """An empty object, which can be left out."""


class Answer(Schema):
    """Later releases may add fields, so the document leaves these objects open."""

    class Meta:
        unknown = EXCLUDE


class Flag(fields.Boolean):
    """Only JSON's true and false: not 1, and not "yes"."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Number(fields.Float):
    """A JSON number, kept as it came: 30 stays 30, and "30" is refused."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self.make_error("invalid")
        return value


class Whole(fields.Integer):
    """As in JSON Schema, 12.0 is a whole number. 1.5, "1" and true are not."""

    default_error_messages = {  # noqa: RUF012
        "inexact": "Too large to be read exactly. Give plain digits, within 64 bits."
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(strict=True, **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        if isinstance(value, float) and value.is_integer():
            if abs(value) >= _EXACT_BELOW:
                raise self.make_error("inexact")
            value = int(value)
        return super()._deserialize(value, attr, data, **kwargs)


class Choice(fields.String):
    """One of some words, in any letter case."""

    def __init__(self, choices: Iterable[str], **kwargs: Any) -> None:
        self._spellings = {choice.lower(): choice for choice in choices}
        super().__init__(validate=validate.OneOf(list(self._spellings.values())), **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        text = super()._deserialize(value, attr, data, **kwargs)
        return self._spellings.get(text.strip().lower(), text)


class Pattern(validate.Regexp):
    """As in JSON Schema, `$` is the very end: Python's would let a line break follow."""

    def __call__(self, value: Any) -> Any:
        if not self.regex.fullmatch(value):
            raise ValidationError(self.error)
        return value


class Items(fields.List[Any]):
    """Stops at the first bad item, since describing thousands takes marshmallow a second."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list | tuple):
            raise self.make_error("invalid")
        items: list[Any] = []
        try:
            items.extend(self.inner.deserialize(item, **kwargs) for item in value)
        except ValidationError as error:
            raise ValidationError({len(items): error.messages}) from None
        return items


class _Cards(Items):
    """A deck has scores of cards, so those in their usual spelling skip the check of each."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        if isinstance(value, list) and all(each in ALL_CARDS for each in value):
            return value
        return super()._deserialize(value, attr, data, **kwargs)


def about(description: str, *, required: bool = True, null: bool = False) -> dict[str, Any]:
    """The arguments that describe a field."""
    return {"required": required, "allow_none": null, "metadata": {"description": description}}


def optional(description: str, *, null: bool = False) -> dict[str, Any]:
    return about(description, required=False, null=null)


def whole(low: int, high: int, **kwargs: Any) -> fields.Integer:
    return Whole(validate=validate.Range(low, high), **kwargs)


def query_number(low: int, high: int, **kwargs: Any) -> fields.Integer:
    return fields.Integer(validate=validate.Range(low, high), **kwargs)


def seat_number(**kwargs: Any) -> fields.Integer:
    return whole(0, MAX_SEATS - 1, **kwargs)


def seed_number(**kwargs: Any) -> fields.Integer:
    return whole(-(2**63), 2**63 - 1, **kwargs)


def card(**kwargs: Any) -> Choice:
    return Choice(ALL_CARDS, **kwargs)


def cards(**kwargs: Any) -> Items:
    return _Cards(card(), **kwargs)


def moment(**kwargs: Any) -> fields.DateTime:
    return fields.DateTime(**kwargs)


def move_text(**kwargs: Any) -> fields.String:
    return fields.String(validate=validate.Length(max=MAX_MOVE_LENGTH), **kwargs)


def registered_name(**kwargs: Any) -> fields.String:
    error = "Use 1 to 32 letters, digits, hyphens and underscores, starting with a letter or digit."
    return fields.String(
        validate=Pattern(r"^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$", error=error), **kwargs
    )


def user_id(**kwargs: Any) -> fields.String:
    return fields.String(validate=Pattern(USER_ID, error=USER_ID_RULE), **kwargs)


def player_name(**kwargs: Any) -> fields.String:
    return fields.String(validate=[validate.Length(1, MAX_NAME_LENGTH), _check_name], **kwargs)


def _check_name(name: str) -> None:
    is_visible = any(unicodedata.category(each) not in ("Zs", "Cf") for each in name)
    if not is_visible or _UNPRINTABLE.search(name):
        raise ValidationError("A name is one line of visible text.")
