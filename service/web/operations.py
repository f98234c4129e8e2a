"""One declaration for each route, which both checks its input and describes it in OpenAPI."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Literal

from flask import Response, request
from marshmallow import Schema
from werkzeug.exceptions import RequestEntityTooLarge

from domain.refusals import InvalidInputError
from service.web import guards
from service.web.bodies import MAX_BODY_BYTES, parse_json
from service.web.observing import ROUTE

Route = Callable[..., Response]

MOST_VALUES = 2000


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
    makes_work: bool = False
    """Whether it needs an operator key, where there are any, and room in the queue."""
    cost: int = 1
    """How many requests it counts as, in a rate limit."""
    most_values: int = MOST_VALUES
    errors: tuple[str, ...] = ()
    """The error codes that do not follow from the other fields."""
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Merged into its OpenAPI description."""

    def __call__(self, route: Route) -> Route:
        @wraps(route)
        def checked(**arguments: Any) -> Response:
            request.environ[ROUTE] = route.__name__
            if self.cost > 1:
                guards.charge(self.cost - 1)
            if self.makes_work:
                guards.require_operator()
                guards.require_room_for_work()
            if self.query:
                arguments |= self.query.load(request.args)
            if self.body:
                arguments["body"] = self.body.load(_read_body(self.body, self.most_values))
            if not arguments.get("wait"):
                return route(**arguments)
            let_go = guards.hold_open()
            try:
                return route(**arguments)
            finally:
                let_go()

        checked.__dict__["operation"] = self
        return checked


def needs_body(schema: Schema) -> bool:
    return any(field.required for field in schema.fields.values())


def _read_body(schema: Schema, most_values: int) -> Any:
    """Any Content-Type will do, so that `curl -d` works."""
    data = request.get_data()
    # Werkzeug cuts a chunked body off at its limit without a word, so that limit is one higher.
    if len(data) > MAX_BODY_BYTES:
        raise RequestEntityTooLarge
    body = parse_json(data) if data or needs_body(schema) else {}
    # marshmallow would spend seconds on a megabyte of tiny values.
    if data.count(b",") > most_values:
        raise InvalidInputError("body", f"This body can have at most {most_values} values.")
    return body
