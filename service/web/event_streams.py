"""Answering with server-sent events."""

from collections.abc import Iterator
from typing import Any

from flask import Response, request
from marshmallow import Schema

from service.web import guards

RETRY = b"retry: 1000\n\n"
HEARTBEAT = b": heartbeat\n\n"

_MEDIA_TYPE = "text/event-stream"


def stream_description(resumption: type[Schema]) -> dict[str, Any]:
    """For OpenAPI. `resumption` has the Last-Event-ID header."""
    return {
        "parameters": [{"in": "header", "schema": resumption}],
        "responses": {"200": {"content": {_MEDIA_TYPE: {"schema": {"type": "string"}}}}},
    }


def wants_stream() -> bool:
    """Only a client that names it does: `*/*` gets JSON."""
    wishes = {
        value.partition(";")[0].lower(): quality for value, quality in request.accept_mimetypes
    }
    return 0 < wishes.get(_MEDIA_TYPE, 0) >= wishes.get("application/json", 0)


def stream_reply(frames: Iterator[bytes]) -> Response:
    """It counts against its client's open streams until it is closed."""
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    response = Response(frames, headers=headers, mimetype=_MEDIA_TYPE)
    response.call_on_close(guards.hold_open())
    return response
