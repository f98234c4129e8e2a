"""The built-in bots."""

from marshmallow import fields

from service.web.schemas.base import Answer, Request, about, optional, query_number


class Bot(Answer):
    name = fields.String(required=True)
    kind = fields.String(**about("A level, which may grow stronger, or a fixed baseline."))
    description = fields.String(required=True)
    ready = fields.Boolean(
        **about("False while no worker runs, or while the workers still compile this bot.")
    )


class BotList(Answer):
    bots = fields.List(fields.Nested(Bot), required=True)


class BotMove(Answer):
    move = fields.String(required=True)
    moves = fields.List(
        fields.String(), **about("That move and the next, up to a new card or the turn's end.")
    )


class SeedQuery(Request):
    seed = query_number(-(2**63), 2**63 - 1, **optional("Makes the answer repeatable."))
