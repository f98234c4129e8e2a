"""Drawing a view. The route's own tests are with the other routes'."""

from copy import deepcopy
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from domain.game.views import view
from service.web.picture.lettering import legible, shaped
from service.web.picture.paint import width_of
from service.web.picture.table import WIDTH, table_png
from service.web.picture.words import Words
from testbed.tables import seat, table
from tests.domain.random_games import random_game


def seen(*names, you=0, **options):
    mine = seat("3 9", "2 5 W", ["4 7", "8"])
    shown = view(table(mine, seats=max(2, len(names)), heights=[3], **options), you)
    for each, name in zip(shown["seats"], names, strict=False):
        each.update(name=name, bot=None)
    return shown


def size_of(shown):
    return Image.open(BytesIO(table_png(shown)), formats=["PNG"]).size


@pytest.mark.parametrize("seed", range(12))
def test_any_rules_give_a_picture_that_fits_a_phone(seed):
    steps = random_game(seed)

    for step, you in ((steps[len(steps) // 2], 1), (steps[-1], None)):
        width, height = size_of(view(step.game, you))
        assert width == WIDTH
        assert height < 2.2 * WIDTH


CHANGES = [
    ("turn", 1),
    ("draw_count", 29),
    ("completed_count", 12),
    ("result", {"reason": "resigned", "winners": [1], "points": [0, 35]}),
    ("status", "cancelled"),
    ("building.0.height", 4),
    ("building.0.cards", ["1", "2", "W"]),
    ("seats.0.hand", ["2", "6", "W"]),
    ("seats.0.discards", [["5", "7"], ["8"], [], []]),
    ("seats.1.discards", [[], [], [], ["1"]]),
    ("seats.1.name", "Cy"),
    ("seats.1.stock_top", "W"),
    ("seats.1.stock_count", 3),
    ("seats.1.hand_count", 4),
    ("seats.1.away", True),
    ("seats.1.resigned", True),
]


@pytest.mark.parametrize(("path", "value"), CHANGES)
def test_what_a_player_needs_shows(path, value):
    before = seen("Ann", "Bo")
    after = deepcopy(before)
    if path == "building.0.height":
        before["building"][0]["cards"] = after["building"][0]["cards"] = ["W"]
    *steps, field = path.split(".")
    part = after
    for step in steps:
        part = part[int(step) if step.isdigit() else step]
    part[field] = value

    assert table_png(after) != table_png(before)


def test_a_lobby_shows_who_is_not_ready():
    shown = seen("Ann", "Bo", you=None) | {"status": "waiting", "turn": None}
    shown["seats"][1]["ready"] = False

    assert [Words(shown).tags(number) for number in range(2)] == [[], ["Not ready"]]


def test_a_deep_pile_is_counted_and_takes_no_more_room():
    deep, deeper = (view(table(seat(discards=["7 " * n])), 0) for n in (20, 120))

    assert size_of(deep) == size_of(deeper)
    assert table_png(deep) != table_png(deeper)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Zoe\u0308 Nguyễn", "Zoë Nguyễn"),
        ("Дмитрий", "Дмитрий"),
        ("فاطمة", "فاطمة"),
        ("李明", "LiMing"),
        ("さくら", "sakura"),
        ("प्रिया", "priya"),
        ("\U0001d400nn 🎉", "Ann"),
        ("🎉", "tada"),
    ],
)
def test_what_the_font_lacks_is_spelled_out(name, written):
    assert legible(name) == written


def test_right_to_left_names_are_turned_and_joined():
    assert shaped("דנה (2)") == "(2) הנד"
    assert shaped("علي") == "\ufef2\ufee0\ufecb"


@settings(max_examples=40)
@given(st.text(min_size=1, max_size=64))
def test_any_name_is_drawn_within_its_room(name):
    shown = seen(name, name, you=1)

    assert size_of(shown)[0] == WIDTH
    assert 0 < width_of(Words(shown).name(0, 25, 150), 25) <= 150


def test_seats_can_always_be_told_apart():
    words = Words(seen("Ann", "Ann 🎉", "W" * 63 + "1", "W" * 63 + "2", "\ue000", "\ue001"))

    names = [words.name(number, 25, 150) for number in range(6)]

    assert names == ["Ann 1", "Ann 2", "WWWWW… 3", "WWWWW… 4", "Seat 5", "Seat 6"]


@pytest.mark.parametrize(
    ("teams", "winners", "headline"),
    [
        (False, [0], "You win"),
        (False, [1], "Bo wins"),
        (False, [0, 2], "A tie"),
        (True, [0, 2], "Your team wins"),
        (True, [1, 3], "Team B wins"),
        (True, [0, 1, 2, 3], "A tie"),
    ],
)
def test_the_headline_says_who_won(teams, winners, headline):
    shown = seen("Ann", "Bo", "Cy", "Di", teams=teams) | {"result": {"winners": winners}}

    assert Words(shown).headline(40, WIDTH) == headline
