"""A game's rules: as they are asked for, and as they are shown once resolved."""

from typing import Any

from marshmallow import fields

from domain.rules import BOUNDS, PRESETS
from service.web.schemas.base import Answer, Choice, Flag, Request, about, whole

_OPTIONS = {
    "top_rank": "The rank that completes a building pile.",
    "copies": "Cards of each rank in the deck.",
    "wilds": "Wild cards in the deck.",
    "stock_size": "Cards dealt to each stock.",
    "hand_size": "Hidden cards that a seat draws up to; 0 with face-up stacks.",
    "discard_piles": "For each seat; 0 with face-up stacks.",
    "face_up_stacks": "For each seat, in place of a hand and discard piles.",
    "building_piles": "Piles in the middle of the table.",
    "must_play": "A turn can end only when no play is left.",
    "teams": "With 4 or 6 seats, opposite seats are partners.",
    "first_seat": "The seat that starts.",
    "max_moves": "The game is called off after this many moves.",
}


def _rule_fields(*, required: bool) -> dict[str, fields.Field[Any]]:
    preset = Choice(PRESETS, **about("Gives every other option its default.", required=required))
    return {"preset": preset} | {
        option: whole(*BOUNDS[option], **about(description, required=required))
        if option in BOUNDS
        else Flag(**about(description, required=required))
        for option, description in _OPTIONS.items()
    }


RuleOptions = Request.from_dict(_rule_fields(required=False), name="RuleOptions")
Rules = Answer.from_dict(_rule_fields(required=True), name="Rules")


class PresetOrOptions(fields.Nested):
    """Rule options, or just a preset's name."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(RuleOptions, **kwargs)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        options = {"preset": value} if isinstance(value, str) else value
        return super()._deserialize(options, *args, **kwargs)
