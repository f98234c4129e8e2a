"""Arguments are read by the API's own schemas, and refused with its codes."""

from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError

from domain.bots import BOTS
from domain.refusals import RefusalError
from domain.rules import Rules, resolve_rules
from service.web.codes import plain_problem
from service.web.schemas.base import MAX_VERSION, Choice, Request, Whole, seed_number, whole
from service.web.schemas.rules import PresetOrOptions
from skipbo.client.errors import InvalidRequestError

RuleOptions = str | Mapping[str, Any]
"""A preset's name, or options."""

REFUSALS = (RefusalError, ValidationError)

_FIELDS = Request.from_dict(
    {
        "seats": Whole(),
        "rules": PresetOrOptions(),
        "seed": seed_number(allow_none=True),
        "at": whole(1, MAX_VERSION, allow_none=True),
        "bot": Choice(BOTS),
    }
)()


def checked(**arguments: object) -> dict[str, Any]:
    try:
        loaded: dict[str, Any] = _FIELDS.load(arguments)
    except ValidationError as error:
        raise refused(error) from None
    return loaded


def checked_rules(seats: int, rules: RuleOptions) -> Rules:
    wanted = checked(seats=seats, rules=rules)
    try:
        return resolve_rules(wanted["seats"], **wanted["rules"])
    except RefusalError as refusal:
        raise refused(refusal) from None


def refused(error: Exception) -> InvalidRequestError:
    """One of the `REFUSALS`, as a user of the client knows it."""
    problem = plain_problem(error)
    assert problem, error
    return InvalidRequestError(problem["detail"], problem["code"], problem)
