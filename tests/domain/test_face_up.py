"""A turn with face-up stacks, as in `junior`."""

import pytest

from domain.game.effects import Drew, TurnBegan
from domain.refusals import IllegalMoveError
from testbed.tables import cards, seat
from tests.domain.scenario import given


def test_one_card_is_dealt_onto_each_stack_in_order_covering_what_was_left():
    table = given(seat(), seat(face_up=["8", "", "9 9"]), draw="2 3 4 5 6", preset="junior")
    game = table.when("pass").then(TurnBegan(1), Drew(1, cards("2 3 4 5")))
    assert game.seats[1].face_up == (cards("8 2"), cards("3"), cards("9 9 4"), cards("5"))


def test_only_the_seat_in_turn_is_dealt_to():
    game = given(seats=3, preset="junior").when("pass").then_game()
    assert [sum(map(len, each.face_up)) for each in game.seats] == [0, 4, 0]


def test_a_card_uncovered_on_a_stack_is_playable_at_once():
    game = given(seat(face_up=["8 2 1"]), preset="junior").when("f0-b0", "f0-b0").then()
    assert game.seats[0].face_up[0] == cards("8")


def test_emptied_stacks_are_not_refilled():
    game = given(seat(face_up=["1"]), preset="junior").when("f0-b0").then()
    assert game.seats[0].face_up == ((), (), (), ())


@pytest.fixture
def worked_example():
    return given(seat(stock="7 7 W", face_up=["9", "1", "W", "3"]), preset="junior")


@pytest.mark.parametrize(
    ("moves", "heights"),
    [("f1-b0 f2-b1 s-b2", [1, 1, 1, 0]), ("f1-b0 f2-b1 s-b0 f3-b0", [3, 1, 0, 0])],
)
def test_both_lines_of_the_worked_example_are_legal(worked_example, moves, heights):
    game = worked_example.when(*moves.split()).then_game()
    assert [pile.height for pile in game.building] == heights


def test_the_nine_of_the_worked_example_starts_no_pile(worked_example):
    message = "Building pile 0 needs a 1, not a 9."
    worked_example.when("f0-b0").then_refused(IllegalMoveError, message)


def test_the_worked_example_cannot_pass_while_a_card_can_be_played(worked_example):
    message = "You must play while you can, and s-b0 is still possible."
    worked_example.when("pass").then_refused(IllegalMoveError, message)
    assert worked_example.when("f1-b0", "f2-b1", "s-b0", "f3-b0", "pass").then_game().to_move == 1
