"""The built-in bots, and positions posted to them."""

from functools import cache
from typing import Any

from marshmallow import ValidationError, fields, post_load, pre_load, validate

from domain.game import positions
from domain.game.state import BuildingPile
from domain.rules import MAX_SEATS, MIN_SEATS, resolve_rules
from service.web.schemas import views
from service.web.schemas.base import (
    Answer,
    Flag,
    Request,
    about,
    card,
    cards,
    optional,
    seat_number,
    whole,
)
from service.web.schemas.rules import PresetOrOptions

_MOST_CARDS = 1000


class Bot(Answer):
    name = fields.String(required=True)
    kind = fields.String(**about("A level, which may grow stronger, or a fixed baseline."))
    description = fields.String(required=True)


class BotList(Answer):
    bots = fields.List(fields.Nested(Bot), required=True)


class BotMove(Answer):
    move = fields.String(required=True)


@cache
def _field_names(schema: type[Answer]) -> frozenset[str]:
    return frozenset(schema().fields)


class _PartOfView(Request):
    """Takes, and ignores, the other fields that a view has at this place."""

    whole_view: type[Answer]

    class Meta:
        description = "The other fields of a view may be present, and are ignored."

    @pre_load
    def _drop_unneeded(self, data: Any, **_: Any) -> Any:
        if not isinstance(data, dict):
            return data
        unneeded = _field_names(self.whole_view) - self.fields.keys()
        return {name: value for name, value in data.items() if name not in unneeded}


class PostedPile(Request):
    height = whole(0, _MOST_CARDS, required=True)
    cards = cards(required=True)

    @post_load
    def _to_pile(self, data: dict[str, Any], **_: Any) -> BuildingPile:
        return BuildingPile(data["height"], tuple(data["cards"]))


class PostedSeat(_PartOfView):
    whole_view = views.Seat

    stock_count = whole(0, _MOST_CARDS, required=True)
    stock_top = card(required=True, allow_none=True)
    hand_count = whole(0, _MOST_CARDS, required=True)
    hand = cards(**optional("Needed for the seat `you`, and ignored for the others.", null=True))
    discards = fields.List(cards())
    face_up = fields.List(cards())
    resigned = Flag()

    @post_load
    def _to_seat(self, data: dict[str, Any], **_: Any) -> positions.SeenSeat:
        data["hand"] = tuple(data.get("hand") or ())
        for piles in ("discards", "face_up"):
            data[piles] = tuple(map(tuple, data.get(piles, ())))
        return positions.SeenSeat(**data)


class Position(_PartOfView):
    whole_view = views.View

    rules = PresetOrOptions(required=True)
    you = seat_number(**about("The seat to choose a move for."))
    turn = seat_number(**optional("If given, it must be `you`."))
    draw_count = whole(0, _MOST_CARDS, required=True)
    completed_count = whole(0, _MOST_CARDS, required=True)
    building = fields.List(fields.Nested(PostedPile), required=True)
    opening_heights = fields.List(
        whole(0, _MOST_CARDS),
        **optional("With these, `expert` can guess at the opponent's hand.", null=True),
    )
    seats = fields.List(
        fields.Nested(PostedSeat), validate=validate.Length(MIN_SEATS, MAX_SEATS), required=True
    )

    @post_load
    def _to_position(self, data: dict[str, Any], **_: Any) -> positions.PostedPosition:
        if data.pop("turn", data["you"]) != data["you"]:
            raise ValidationError("It must be this seat's turn.", "turn")
        data["rules"] = resolve_rules(len(data["seats"]), **data["rules"])
        return positions.PostedPosition(**data)
