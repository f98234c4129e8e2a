"""Reading JSON as people really save and send it."""

import json

import orjson

from domain.refusals import RefusalError

MAX_BODY_BYTES = 1024 * 1024


class MalformedJsonError(RefusalError):
    """The bytes are not JSON."""


class TooLargeError(RefusalError):
    def __init__(self) -> None:
        super().__init__(f"A body can have at most {MAX_BODY_BYTES} bytes.")


def parse_json(data: bytes) -> object:
    """Read UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        return orjson.loads(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        raise MalformedJsonError(
            f"This is not valid JSON: byte {error.start} is not {error.encoding.upper()} text."
        ) from None
    except orjson.JSONDecodeError as error:
        raise MalformedJsonError(
            f"This is not valid JSON: {error.msg}, at line {error.lineno}, column {error.colno}."
        ) from None
