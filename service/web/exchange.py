"""What routes need from the current request, and how they answer it."""

import re
from contextlib import AbstractContextManager

import orjson
from flask import Response, current_app, request

from domain.refusals import InvalidInputError
from service.backend import Backend
from service.callers import Caller
from service.errors import UnauthorizedError
from service.players import identify
from service.store.idempotency import minting
from service.tokens import Mint
from service.web.bodies import parse_json

IDEMPOTENCY_KEY = re.compile(r"[ -~]{16,255}")


def backend() -> Backend:
    found: Backend = current_app.extensions["skipbo"]
    return found


def caller() -> Caller:
    return identify(backend(), bearer())


def bearer() -> str | None:
    header = request.headers.get("Authorization")
    if header is None:
        return None
    match header.split():
        case [scheme, secret] if scheme.lower() == "bearer":
            return secret
    raise UnauthorizedError("Send a token as 'Authorization: Bearer TOKEN'.")


def request_mint() -> AbstractContextManager[Mint]:
    """The source of this request's ids and tokens, which honours its Idempotency-Key."""
    key = request.headers.get("Idempotency-Key")
    if key is None:
        return minting(backend().redis, None, b"")
    if not IDEMPOTENCY_KEY.fullmatch(key):
        raise InvalidInputError(
            "Idempotency-Key", "An Idempotency-Key is 16 to 255 printable ASCII characters."
        )
    asked = [request.path, bearer(), parse_json(request.get_data() or b"{}")]
    return minting(backend().redis, key, orjson.dumps(asked, option=orjson.OPT_SORT_KEYS))


def reply(body: object, status: int = 200, **headers: str) -> Response:
    """Answers skip marshmallow, which is a hundred times slower. Tests hold them to the schemas."""
    return Response(
        orjson.dumps(body, option=orjson.OPT_APPEND_NEWLINE),
        status,
        {"Cache-Control": "no-store", **headers},
        content_type="application/json",
    )
