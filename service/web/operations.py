"""One declaration for each route, which both checks its input and describes it in OpenAPI."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Literal

from flask import Response, request
from marshmallow import Schema
from werkzeug.exceptions import RequestEntityTooLarge

from service.web.bodies import MAX_BODY_BYTES, parse_json

Route = Callable[..., Response]


@dataclass(frozen=True)
class Operation:
    """Decorates a route, whose docstring becomes the summary and the description.

    The route is called with `body` and with each query parameter, already checked.
    """

    answers: Mapping[int, type[Schema] | None]
    body: Schema | None = None
    query: Schema | None = None
    token: Literal["none", "optional", "required"] = "none"
    idempotent: bool = False
    """Whether it takes an Idempotency-Key."""
    errors: tuple[str, ...] = ()
    """The error codes that do not follow from the other fields."""
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Merged into its OpenAPI description."""

    def __call__(self, route: Route) -> Route:
        @wraps(route)
        def checked(**arguments: Any) -> Response:
            if self.query:
                arguments |= self.query.load(request.args)
            if self.body:
                arguments["body"] = self.body.load(_read_body(self.body))
            return route(**arguments)

        checked.__dict__["operation"] = self
        return checked


def needs_body(schema: Schema) -> bool:
    return any(field.required for field in schema.fields.values())


def _read_body(schema: Schema) -> Any:
    """Any Content-Type will do, so that `curl -d` works."""
    data = request.get_data()
    # Werkzeug cuts a chunked body off at its limit without a word, so that limit is one higher.
    if len(data) > MAX_BODY_BYTES:
        raise RequestEntityTooLarge
    return parse_json(data) if data or needs_body(schema) else {}
