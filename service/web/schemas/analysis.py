"""The analysis of a posted position."""

from marshmallow import fields

from service.web.schemas.base import Answer, about


class AnalysedLine(Answer):
    moves = fields.List(fields.String(), **about("Up to a new card showing, or the turn's end."))
    chance = fields.Float(**about("Of winning after this line, for the side that moves."))
    reason = fields.String(required=True)


class Analysis(Answer):
    lines = fields.List(
        fields.Nested(AnalysedLine), **about("The best line, then up to four that really differ.")
    )
