"""Answers about the service itself."""

from marshmallow import fields

from service.web.schemas.base import Answer, about, optional


class Health(Answer):
    status = fields.String(**about("Always ok."))


class Problem(Answer):
    """An error, as RFC 9457 has it."""

    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    code = fields.String(**about("Stable, for programs. An open list."))
    detail = fields.String(**about("For people."))
    version = fields.Integer(**optional("For version_conflict: the current version."))
    faults = fields.Dict(
        keys=fields.String(),
        values=fields.List(fields.String()),
        data_key="fields",
        **optional("For invalid_request: what is wrong with each field, such as `seats.0.name`."),
    )
