from dataclasses import dataclass

import pytest
from hypothesis import given, settings

from domain.game.events import Created
from domain.game.setup import Player, Setup
from domain.rules import Rules
from service.store.codecs.shapes import Field, Shape
from service.store.kinds import GAMES
from tests.domain.random_games import random_game, seeds


@dataclass
class Renamed:
    title: str
    count: int = 5


SHAPE = Shape(Renamed, title=Field("name"), count=Field("count", default=1))


@settings(max_examples=30)
@given(seeds)
def test_any_games_events_read_back_as_they_were(seed):
    events = [event for event, _ in random_game(seed)]
    assert [GAMES.read(GAMES.codec.encode(event)) for event in events] == events


def test_defaults_are_left_out():
    created = Created(1, 0, Setup("id", Rules(stock_size=9), ("1", "W")), (Player("Ann"), Player()))

    assert GAMES.codec.encode(created).data == (
        '{"setup":{"id":"id","rules":{"stock_size":9},"deck":"1,W"},"players":[{"name":"Ann"},{}]}'
    )


def test_what_is_stored_follows_neither_an_attributes_name_nor_its_default():
    assert SHAPE.write(Renamed("Ann")) == {"name": "Ann", "count": 5}
    assert SHAPE.read({"name": "Ann"}) == Renamed("Ann", 1)


def test_an_attribute_cannot_be_forgotten():
    with pytest.raises(TypeError, match="count"):
        Shape(Renamed, title=Field("name"))


def test_a_field_from_a_newer_release_is_not_skipped():
    with pytest.raises(ValueError, match="unknown field"):
        SHAPE.read({"name": "Ann", "colour": "red"})
