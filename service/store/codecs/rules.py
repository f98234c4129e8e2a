"""The rules that a game or an arena is played by."""

from domain.rules import Rules
from service.store.codecs.shapes import Field, Shape

RULES = Shape(
    Rules,
    preset=Field("preset", default="classic"),
    top_rank=Field("top_rank", default=12),
    copies=Field("copies", default=12),
    wilds=Field("wilds", default=18),
    stock_size=Field("stock_size", default=30),
    hand_size=Field("hand_size", default=5),
    discard_piles=Field("discard_piles", default=4),
    face_up_stacks=Field("face_up_stacks", default=0),
    building_piles=Field("building_piles", default=4),
    must_play=Field("must_play", default=False),
    teams=Field("teams", default=False),
    first_seat=Field("first_seat", default=0),
    max_moves=Field("max_moves", default=5000),
)
