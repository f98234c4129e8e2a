"""A posted position. Only its shape is checked here: `domain.game.short_form` reads it."""

from functools import cache
from typing import Any

from marshmallow import ValidationError, fields, post_load, pre_load, validate

from domain.cards import ALL_CARDS
from domain.game.short_form import full_view
from domain.game.typed import card_typed_as
from domain.game.views import View
from domain.rules import MAX_SEATS, MIN_SEATS
from service.web.schemas import views
from service.web.schemas.base import (
    Answer,
    CardList,
    Flag,
    Items,
    Request,
    optional,
    seat_number,
    whole,
)
from service.web.schemas.rules import PresetOrOptions

_MOST_CARDS = 1000


def _count(**kwargs: Any) -> fields.Integer:
    return whole(0, _MOST_CARDS, **kwargs)


class TextOrRank(fields.String):
    """A card, whose rank may be a number."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(validate=validate.OneOf(ALL_CARDS), **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        if card := card_typed_as(value):
            return card
        raise ValidationError('A card is 1 to 12, or "W" for a wild.')


def _cards(**kwargs: Any) -> Items:
    return CardList(TextOrRank(), **kwargs)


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
    height = _count()
    cards = _cards(**optional("Bottom first."))


class HeightOrPile(fields.Nested):
    """A building pile, or just its height."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(PostedPile, **kwargs)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(value, dict):
            return super()._deserialize(value, *args, **kwargs)
        return _HEIGHT.deserialize(value)


_HEIGHT = _count()


class PostedSeat(_PartOfView):
    whole_view = views.Seat

    stock_top = TextOrRank(**optional("Needed unless the stock is empty.", null=True))
    stock_count = _count(**optional("A whole stock, if left out."))
    hand = _cards(**optional("Needed for the seat `you`. The others' are only counted.", null=True))
    hand_count = _count()
    discards = Items(_cards(), **optional("Each pile, bottom card first. The rest are empty."))
    face_up = Items(_cards(), **optional("Each stack, bottom card first. The rest are empty."))
    resigned = Flag()


class Position(_PartOfView):
    whole_view = views.View

    rules = PresetOrOptions(**optional("classic, if left out."))
    you = seat_number(**optional("The seat to move; 0 if left out."))
    turn = seat_number(**optional("If given, it must be `you`."))
    draw_count = _count()
    completed_count = _count()
    building = Items(HeightOrPile(), **optional("The piles that are left out are empty."))
    opening_heights = Items(
        _count(), **optional("With these, `expert` can guess at the opponent's hand.", null=True)
    )
    seats = Items(
        fields.Nested(PostedSeat), validate=validate.Length(MIN_SEATS, MAX_SEATS), required=True
    )

    @post_load
    def _to_view(self, data: dict[str, Any], **_: Any) -> View:
        return full_view(data)
