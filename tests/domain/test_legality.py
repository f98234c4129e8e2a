"""Each refused move says why, in a player's words."""

import pytest

from domain.game.commands import MakeMove
from domain.game.legality import legal_moves
from domain.refusals import IllegalMoveError, NotYourTurnError
from testbed.tables import seat
from tests.domain.scenario import given


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("h3-b0", "Building pile 0 needs a 1, not a 3."),
        ("h3-b1", "Building pile 1 needs an 8, not a 3."),
        ("s-b1", "Building pile 1 needs an 8, not an 11."),
        ("d0-b0", "Building pile 0 needs a 1, not a 5."),
        ("h1-b0", "You do not have a 1 in your hand."),
        ("hW-d0", "You do not have a wild in your hand."),
        ("d1-b0", "Your discard pile 1 is empty."),
        ("d2-b0", "There is no discard pile 2: the last one is 1."),
        ("h3-d2", "There is no discard pile 2: the last one is 1."),
        ("h3-b3", "There is no building pile 3: the last one is 2."),
        ("f0-b0", "This game has no face-up stacks."),
        ("s-d0", "Only a card from your hand can be discarded."),
        ("d0-d1", "Only a card from your hand can be discarded."),
        ("ps-b0", "You have no partner in this game."),
        ("pd0-b0", "You have no partner in this game."),
        ("pass", "You have cards in hand, so end your turn by discarding one."),
    ],
)
def test_an_illegal_move_with_a_hand(move, message):
    mine = seat(stock="1 11", hand="3", discards=["1 5"])
    table = given(mine, heights=[0, 7], building_piles=3, discard_piles=2)
    table.when(move).then_refused(IllegalMoveError, message)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("h1-b0", "This game has no hands."),
        ("d0-b0", "This game has no discard piles."),
        ("f0-d0", "This game has no discard piles."),
        ("f1-b0", "Your face-up stack 1 is empty."),
        ("f3-b0", "There is no face-up stack 3: the last one is 2."),
    ],
)
def test_an_illegal_move_with_face_up_stacks(move, message):
    table = given(seat(face_up=["5"]), preset="junior", face_up_stacks=3)
    table.when(move).then_refused(IllegalMoveError, message)


@pytest.mark.parametrize(
    ("mine", "partners", "move", "message"),
    [
        ("", "9", "s-b0", "Your stock is empty."),
        ("9", "", "ps-b0", "Your partner's stock is empty."),
        ("9", "9", "pd2-b0", "Your partner's discard pile 2 is empty."),
        ("9", "9", "ps-d0", "Only a card from your hand can be discarded."),
    ],
)
def test_an_illegal_move_in_a_team(mine, partners, move, message):
    table = given(seat(stock=mine), seat(), seat(stock=partners), seat(), teams=True)
    table.when(move).then_refused(IllegalMoveError, message)


def test_under_must_play_a_discard_waits_until_no_play_is_left():
    message = "You must play while you can, and hW-b0 is still possible."
    given(seat(hand="7 W"), must_play=True).when("h7-d0").then_refused(IllegalMoveError, message)


def test_only_the_seat_in_turn_may_move():
    table = given(seat(hand="1"), seat(hand="1"))
    table.when(MakeMove(1, "h1-b0")).then_refused(
        NotYourTurnError, "It is seat 0's turn, and you are seat 1."
    )


def test_legal_moves_lists_the_plays_and_then_the_discards_once_each():
    mine = seat(stock="9 3", hand="1 1 7", discards=["3"])
    game = given(mine, heights=[2, 0], building_piles=2, discard_piles=2).game
    assert " ".join(map(str, legal_moves(game, 0))) == "s-b0 h1-b1 d0-b0 h1-d0 h1-d1 h7-d0 h7-d1"
