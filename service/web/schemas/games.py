"""Creating a game, looking at it and moving in it."""

from typing import Any

from marshmallow import ValidationError, fields, post_load, validate, validates_schema

from domain.bots import BOTS
from domain.game.setup import Player
from domain.game.state import Status
from domain.rules import MAX_SEATS, MIN_SEATS
from service.app.games import creation
from service.store.projections.indexes import CURSOR_PATTERN
from service.web.schemas.base import (
    MAX_VERSION,
    Answer,
    Choice,
    Flag,
    Number,
    Pattern,
    Request,
    about,
    cards,
    move_text,
    optional,
    player_name,
    query_number,
    registered_name,
    seat_number,
    whole,
)
from service.web.schemas.events import SeatQuery
from service.web.schemas.rules import PresetOrOptions
from service.web.schemas.views import View

MAX_TURN_SECONDS = 30 * 24 * 60 * 60
MAX_PAGE = 100


class NewSeat(Request):
    """Exactly one of these fields."""

    name = player_name(**optional("A person, or a program, who gets a token."))
    bot = Choice(BOTS, **optional("A built-in bot."))
    player = registered_name(**optional("A registered player, who plays with its own key."))
    open = Flag(validate=validate.Equal(True), **optional("Left for someone to join."))

    @post_load
    def _to_player(self, data: dict[str, Any], **_: Any) -> Player:
        if len(data) != 1:
            raise ValidationError(f"A seat has exactly one of: {', '.join(self.fields)}.")
        name = data.get("name") or data.get("bot") or data.get("player")
        return Player(name, data.get("bot"), registered="player" in data)


class NewTable(Request):
    seats = fields.List(
        fields.Nested(NewSeat),
        validate=validate.Length(MIN_SEATS, MAX_SEATS, error="A game has {min} to {max} seats."),
        required=True,
    )
    turn_seconds = Number(
        validate=validate.Range(1, MAX_TURN_SECONDS),
        **optional("A clock. At the deadline, a stand-in bot plays out the turn.", null=True),
    )
    public = Flag(**optional("List the game for anyone to see or join. The default is false."))
    hints = Flag(**optional("Whether seats may ask for hints. The default is true."))


class NewDeal(NewTable):
    rules = PresetOrOptions(**optional("A preset's name, or options. The default is classic."))
    seed = whole(-(2**63), 2**63 - 1, **optional("Fixes every shuffle. It is never served."))


class NewGame(NewDeal):
    deck = cards(**optional("The whole deck, top card first."))

    @validates_schema
    def _check_one_arrangement(self, data: dict[str, Any], **_: Any) -> None:
        if "seed" in data and "deck" in data:
            raise ValidationError("Give a seed or a deck, not both.", "deck")

    @post_load
    def _to_new_game(self, data: dict[str, Any], **_: Any) -> creation.NewGame:
        if "deck" in data:
            data["deck"] = tuple(data["deck"])
        return creation.NewGame(**data)


class Secrets(Answer):
    id = fields.String(**about("Cannot be guessed, so its link is its invitation."))
    tokens = fields.List(
        fields.String(allow_none=True), **about("For each named seat. Shown only this once.")
    )
    host_token = fields.String(**about("Manages the game, and sees what a spectator sees."))


class CreatedGame(Secrets):
    game = fields.Nested(View, **about("The spectator's view."))


class LookQuery(SeatQuery):
    at = query_number(1, MAX_VERSION, **optional("The view as it was at this version."))


class NewMove(Request):
    move = move_text(**about("`source-target` or `pass`, in any letter case."))
    version = whole(0, MAX_VERSION, **about("The version that this move was chosen at."))


class Joining(Request):
    name = player_name(required=True)
    seat = seat_number(**optional("The default is the first open seat."))


class TakenSeat(Answer):
    seat = fields.Integer(required=True)
    token = fields.String(**about("Shown only this once."))
    game = fields.Nested(View, required=True)


class Filling(Request):
    bot = Choice(BOTS, load_default="medium")


class ListQuery(Request):
    status = Choice([status.value for status in Status], **optional("The default is any."))
    limit = query_number(1, MAX_PAGE, load_default=20)
    cursor = fields.String(
        validate=Pattern(CURSOR_PATTERN, error="Must be a page's next_cursor."),
        **optional("The previous page's `next_cursor`."),
    )


class GamePage(Answer):
    games = fields.List(fields.Nested(View), **about("Spectators' views, newest first."))
    next_cursor = fields.String(**about("Null on the last page.", null=True))


class Rematch(Answer):
    id = fields.String(required=True)
    seat = fields.Integer(**about("Your seat, where your old token works.", null=True))
    game = fields.Nested(View, required=True)
