"""The notation."""

import pytest

from domain.moves import ALL_MOVES, PASS, Discard, Place, Play, Source, parse_move
from domain.refusals import MalformedMoveError


def test_every_move_prints_as_text_that_parses_back_to_it():
    assert tuple(parse_move(str(move)) for move in ALL_MOVES) == ALL_MOVES


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("s-b0", Play(Source(Place.STOCK), 0)),
        ("h12-b3", Play(Source(Place.HAND, card="12"), 3)),
        ("hW-d1", Discard(Source(Place.HAND, card="W"), 1)),
        ("d2-b1", Play(Source(Place.DISCARD, 2), 1)),
        ("f3-b2", Play(Source(Place.FACE_UP, 3), 2)),
        ("ps-b1", Play(Source(Place.PARTNER_STOCK), 1)),
        ("pd1-b0", Play(Source(Place.PARTNER_DISCARD, 1), 0)),
        ("pass", PASS),
    ],
)
def test_a_move_names_its_source_and_its_target(text, move):
    assert parse_move(text) == move
    assert str(move) == text


@pytest.mark.parametrize("text", ["hw-b0", "HW-B0", "  hW-b0 ", "\thW-b0\r\n"])
def test_letter_case_and_surrounding_space_are_ignored(text):
    assert str(parse_move(text)) == "hW-b0"


@pytest.mark.parametrize(
    "text",
    [
        *("", " ", "-", "s", "s-", "-b0", "s-b", "sb0", "s - b0", "s-b0-b1", "s-b0 s-b1"),
        *("s0-b0", "h-b0", "h0-b0", "h13-b0", "h01-b0", "d4-b0", "s-b4", "s-b-1", "pass-b0"),
        *("b0-b1", "h1-s", "h1-f0", "h1-pd0", "ph1-b0", "pf0-b0"),
        *("h\N{FULLWIDTH DIGIT ONE}-b0", "s\N{EN DASH}b0", "s-b0\0", "\ud800"),
    ],
    ids=ascii,
)
def test_anything_else_is_malformed_and_the_answer_teaches_the_notation(text):
    with pytest.raises(MalformedMoveError, match=r"^A move is pass, or source-target such as"):
        parse_move(text)
