"""Creating a game, looking at it and moving in it."""

from typing import Any

from marshmallow import ValidationError, fields, post_load, validate, validates_schema

from domain.rules import MAX_SEATS, MIN_SEATS
from domain.seating import Player
from service.bots import BOTS
from service.games import creating
from service.web.schemas.base import (
    MAX_VERSION,
    Answer,
    Choice,
    Request,
    about,
    cards,
    optional,
    player_name,
    query_number,
    whole,
)
from service.web.schemas.events import SeatQuery
from service.web.schemas.rules import PresetOrOptions
from service.web.schemas.views import View

MAX_MOVE_LENGTH = 64


class NewSeat(Request):
    """Exactly one of these fields."""

    name = player_name(**optional("A person, or a program, who gets a token."))
    bot = Choice(BOTS, **optional("A built-in bot."))

    @post_load
    def _to_player(self, data: dict[str, Any], **_: Any) -> Player:
        if len(data) != 1:
            raise ValidationError(f"A seat has exactly one of: {', '.join(self.fields)}.")
        return Player(name=data.get("name") or data.get("bot"), bot=data.get("bot"))


def new_seats(**kwargs: Any) -> fields.List[Player]:
    length = validate.Length(MIN_SEATS, MAX_SEATS, error="A game has {min} to {max} seats.")
    return fields.List(fields.Nested(NewSeat), validate=length, **kwargs)


class NewGame(Request):
    seats = new_seats(required=True)
    rules = PresetOrOptions(**optional("A preset's name, or options. The default is classic."))
    seed = whole(-(2**63), 2**63 - 1, **optional("Fixes every shuffle. It is never served."))
    deck = cards(**optional("The whole deck, top card first."))

    @validates_schema
    def _check_one_arrangement(self, data: dict[str, Any], **_: Any) -> None:
        if "seed" in data and "deck" in data:
            raise ValidationError("Give a seed or a deck, not both.", "deck")

    @post_load
    def _to_new_game(self, data: dict[str, Any], **_: Any) -> creating.NewGame:
        if "deck" in data:
            data["deck"] = tuple(data["deck"])
        return creating.NewGame(**data)


class CreatedGame(Answer):
    id = fields.String(**about("Cannot be guessed, so the game's link is its invitation."))
    tokens = fields.List(
        fields.String(allow_none=True), **about("For each named seat. Shown only this once.")
    )
    host_token = fields.String(**about("Manages the game, and sees what a spectator sees."))
    game = fields.Nested(View, **about("The spectator's view."))


class LookQuery(SeatQuery):
    at = query_number(1, MAX_VERSION, **optional("The view as it was at this version."))


class NewMove(Request):
    move = fields.String(
        validate=validate.Length(max=MAX_MOVE_LENGTH),
        **about("`source-target` or `pass`, in any letter case."),
    )
    version = whole(0, MAX_VERSION, **about("The version that this move was chosen at."))


class Nothing(Request):
    """An empty object, which can be left out."""
