"""Greedy is the yardstick, so each of its preferences is pinned."""

from hashlib import sha256

import pytest

from testbed.games import played_game
from testbed.tables import seat
from tests.domain.scenario import given
from tests.workers.bots.choices import choice


@pytest.mark.parametrize(
    ("mine", "move"),
    [
        pytest.param(seat(stock="3", hand="1", discards=["1"]), "s-b1", id="stock first"),
        pytest.param(seat(stock="W", hand="1"), "s-b0", id="wild stock on the first pile"),
        pytest.param(seat(hand="1", discards=["8", "3", "1"]), "d1-b1", id="discards in order"),
        pytest.param(seat(hand="3 1"), "h1-b0", id="hand from low to high"),
        pytest.param(seat(hand="3", discards=["W"]), "h3-b1", id="ranked before wild"),
        pytest.param(seat(hand="7 W"), "hW-b1", id="wild on the first tallest pile"),
        pytest.param(seat(hand="W", discards=["", "W"]), "d1-b1", id="discarded wild first"),
    ],
)
def test_greedy_plays(mine, move):
    assert choice("greedy", given(mine, heights=[0, 2, 2, 1])) == move


@pytest.mark.parametrize(
    ("discards", "move"),
    [
        pytest.param(["", "9", "8", "8"], "h8-d2", id="on the same rank"),
        pytest.param(["9", "", "", "4"], "h8-d1", id="else on an empty pile"),
        pytest.param(["12", "7", "10", "10"], "h8-d2", id="else under the nearest rank above"),
        pytest.param(["7 7", "4", "5", "6 6"], "h8-d1", id="else on the shortest"),
    ],
)
def test_greedy_discards_its_highest_card(discards, move):
    assert choice("greedy", given(seat(hand="3 8", discards=discards))) == move


def test_greedy_plays_its_face_up_cards_in_order_and_then_passes():
    assert choice("greedy", given(seat(face_up=["W", "5", "1", "1"]), preset="junior")) == "f2-b0"
    assert choice("greedy", given(seat(face_up=["5"]), preset="junior")) == "pass"


@pytest.mark.parametrize(("own_stock", "move"), [("1", "s-b0"), ("9", "ps-b0")])
def test_greedy_plays_its_own_stock_and_then_its_partners(own_stock, move):
    table = given(seat(stock=own_stock, hand="1"), seat(), seat(stock="1"), seat(), teams=True)
    assert choice("greedy", table) == move


@pytest.mark.parametrize(("must_play", "move"), [(False, "h7-d0"), (True, "pd0-b0")])
def test_greedy_takes_a_partners_discard_only_when_it_must(must_play, move):
    seats = seat(hand="7"), seat(), seat(discards=["1"]), seat()
    assert choice("greedy", given(*seats, teams=True, must_play=must_play)) == move


def test_greedy_never_changes():
    moves = " ".join(str(event.move) for seed in range(3) for event in played_game(seed=seed)[1:])
    assert sha256(moves.encode()).hexdigest()[:16] == "dccde6da217d39bf"
