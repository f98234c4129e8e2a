"""Turning every failure into an RFC 9457 problem with a stable `code`."""

import logging
from collections.abc import Iterator
from itertools import islice
from typing import Any

from flask import Response, request
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from domain import refusals
from service import errors
from service.connections.errors import StoreError
from service.web.bodies import MalformedJsonError, TooLargeError
from service.web.exchange import reply
from service.web.problem_bodies import MEDIA_TYPE, problem_body

log = logging.getLogger(__name__)

STATUSES = {
    "malformed_json": 400,
    "malformed_request": 400,
    "unauthorized": 401,
    "operator_key_required": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "version_conflict": 409,
    "not_your_turn": 409,
    "game_not_started": 409,
    "game_started": 409,
    "game_full": 409,
    "game_over": 409,
    "game_not_finished": 409,
    "name_taken": 409,
    "cursor_expired": 410,
    "too_large": 413,
    "invalid_request": 422,
    "malformed_move": 422,
    "illegal_move": 422,
    "idempotency_key_reused": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "store_unavailable": 503,
    "bots_unavailable": 503,
}

# These need nothing but their own message.
_PLAIN_CODES: dict[type[Exception], str] = {
    MalformedJsonError: "malformed_json",
    TooLargeError: "too_large",
    refusals.ForbiddenError: "forbidden",
    refusals.NotFoundError: "not_found",
    errors.IdempotencyKeyReusedError: "idempotency_key_reused",
    errors.CursorExpiredError: "cursor_expired",
    refusals.NotYourTurnError: "not_your_turn",
    refusals.GameNotStartedError: "game_not_started",
    refusals.NameTakenError: "name_taken",
    refusals.GameStartedError: "game_started",
    refusals.GameFullError: "game_full",
    refusals.GameOverError: "game_over",
    refusals.GameNotFinishedError: "game_not_finished",
    refusals.MalformedMoveError: "malformed_move",
    refusals.IllegalMoveError: "illegal_move",
}

_MOST_FAULTS = 20
_LONGEST_FIELD_NAME = 100


def respond(error: Exception) -> Response:
    for kind in type(error).__mro__:
        if code := _PLAIN_CODES.get(kind):
            return _problem(code, str(error))
    match error:
        case ValidationError():
            return _invalid(dict(islice(field_faults(error.messages), _MOST_FAULTS)))
        case refusals.InvalidInputError():
            return _problem("invalid_request", str(error), fields={error.field: [str(error)]})
        case refusals.VersionConflictError():
            return _problem("version_conflict", str(error), version=error.current)
        case errors.RateLimitedError():
            return _problem("rate_limited", str(error), {"Retry-After": str(error.retry_seconds)})
        case errors.OperatorKeyRequiredError():
            return _problem("operator_key_required", str(error), {"WWW-Authenticate": "Bearer"})
        case refusals.UnauthorizedError():
            return _problem("unauthorized", str(error), {"WWW-Authenticate": "Bearer"})
        case errors.BotsUnavailableError():
            return _problem("bots_unavailable", str(error), {"Retry-After": "1"})
        case errors.IndexIncompleteError():
            return _problem("store_unavailable", str(error), {"Retry-After": "1"})
        case NotFound():
            return _problem("not_found", "There is no such route. /docs lists them all.")
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            return _problem("method_not_allowed", f"Use {allowed}.", {"Allow": allowed})
        case HTTPException():  # Such as a range that a static file does not have.
            status, headers = error.code or 400, dict(error.get_headers())
            del headers["Content-Type"]
            body = problem_body(status, "invalid_request", f"{error.name}.")
            return reply(body, status, MEDIA_TYPE, **headers)
        case StoreError():
            log.warning("Redis is unavailable: %s", type(error).__name__)
            detail = "The store is unavailable. Send the same request again shortly."
            return _problem("store_unavailable", detail, {"Retry-After": "1"})
        case errors.UnreadableStreamError():
            log.error("%s", error)
            return _problem("internal_error", str(error))
    log.error("%s failed", request.endpoint, exc_info=error)
    return _problem("internal_error", "The service failed. The cause is in its log.")


def field_faults(messages: Any, path: str = "") -> Iterator[tuple[str, list[str]]]:
    """Flatten marshmallow's nested messages, naming each field by a path like `seats.0.name`."""
    if not isinstance(messages, dict):
        yield path or "body", messages
        return
    for key, inner in messages.items():
        step = "" if key == "_schema" else str(key)[:_LONGEST_FIELD_NAME]
        yield from field_faults(inner, f"{path}.{step}".strip("."))


def _invalid(fields: dict[str, list[str]]) -> Response:
    detail = " ".join(f"{field}: {faults[0]}" for field, faults in fields.items())
    return _problem("invalid_request", detail, fields=fields)


def _problem(
    code: str, detail: str, headers: dict[str, str] | None = None, **members: object
) -> Response:
    status = STATUSES[code]
    return reply(problem_body(status, code, detail, **members), status, MEDIA_TYPE, **headers or {})
