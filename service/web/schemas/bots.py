"""The built-in bots."""

from marshmallow import fields

from service.web.schemas.base import Answer, about


class Bot(Answer):
    name = fields.String(required=True)
    kind = fields.String(**about("A level, which may grow stronger, or a fixed baseline."))
    description = fields.String(required=True)


class BotList(Answer):
    bots = fields.List(fields.Nested(Bot), required=True)


class BotMove(Answer):
    move = fields.String(required=True)
