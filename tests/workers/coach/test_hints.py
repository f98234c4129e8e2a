"""Hints, and the words that come with them."""

import re

import pytest
from hypothesis import given as for_all
from hypothesis import settings

from domain.game.views import view
from domain.moves import parse_move
from testbed.tables import seat
from tests.domain.random_games import random_game, seeds
from tests.domain.scenario import given
from workers.coach import hint
from workers.coach.reasons import explain


def reason(table, *moves):
    table.when(*moves).then_game()  # The line must be legal.
    return explain(view(table.game, 0), [parse_move(move) for move in moves])


def test_a_hint_gives_the_line_to_a_win():
    assert hint(view(given(seat("3", "1 W 9")).game, 0)) == {
        "moves": ["h1-b0", "hW-b0", "s-b0"],
        "reason": "Playing a 1 and a wild reaches the 3 on your stock, and that wins the game.",
    }


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(ValueError, match="not the view of the seat in turn"):
        hint(view(given().game, 1))


@settings(max_examples=60)
@for_all(seeds)
def test_under_any_rules_a_hint_starts_legally_and_numbers_no_pile(seed):
    for _, game in random_game(seed)[:-1:3]:
        seen = view(game, game.to_move)
        advice = hint(seen)
        assert advice["moves"][0] in seen["legal_moves"]
        assert re.fullmatch(r"[A-Z].*\.", advice["reason"])
        assert not re.search(r"(pile|stack|seat) \d|\bW\b|None\b[^ ]", advice["reason"])


@pytest.mark.parametrize(
    ("table", "moves", "words"),
    [
        (given(seat("9 W", "5")), "s-b0", "The wild on your stock can be played now."),
        (
            given(seat("9 1", "1 5")),
            "h1-b0 s-b1",
            "Play a 1 first, then the 1 on your stock.",
        ),
        (
            given(seat(hand="1 5"), seat(), seat("2"), seats=4, teams=True),
            "h1-b0 ps-b0",
            "Playing a 1 reaches the 2 on your partner's stock.",
        ),
        (
            given(seat(hand="1 2")),
            "h1-b0 h2-b0",
            "Playing a 1 and a 2 empties your hand, so you draw new cards and go on.",
        ),
        (given(seat(hand="1"), draw=""), "h1-b0", "Playing a 1 empties your hand."),
        (
            given(seat("2", "7 9", ["10"]), seat("7"), heights=(6, 0, 0, 0)),
            "h7-b0 h9-d0",
            "Playing a 7 makes room in your hand for new cards. That leaves the piles 6 cards "
            "short of your opponent's 7, which fitted before. "
            "Discard the 9 onto your 10, so that they come off in order.",
        ),
        (
            given(seat("2", "6 9 W", ["9"]), seat("7"), seats=3, heights=(5, 0, 0, 0)),
            "h9-d0",
            "Play nothing this time. Playing the 6 would bring a pile nearer the next opponent's "
            "7. Keep your wild for later. Discard the 9 onto your other 9, so that no rank is "
            "hidden.",
        ),
        (
            given(seat(hand="5")),
            "h5-d2",
            "None of your cards fits. Discard the 5 onto an empty pile, where it covers nothing.",
        ),
        (
            given(seat(hand="1 5", discards=["4 2"])),
            "h1-b0 d0-b0 h5-d0",
            "Playing a 1 and a 2 builds towards the 9 on your stock. Discard the 5 onto your 4.",
        ),
        (
            given(seat(face_up=["1"]), preset="junior", heights=(0, 5, 0, 0)),
            "f0-b0 pass",
            "You must play while you can: a 1.",
        ),
    ],
)
def test_the_reason_says_what_the_line_does(table, moves, words):
    assert reason(table, *moves.split()) == words
