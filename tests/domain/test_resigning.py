"""Resigning, in turn or out of it."""

from domain.game.commands import Resign
from domain.game.effects import Drew, Reason, TurnBegan
from testbed.tables import cards, seat
from tests.domain.scenario import ended, given

NEW_HAND = cards("7 7 7 7 7")


def test_the_last_side_left_wins_and_scores_as_for_an_emptied_stock():
    table = given(seat(stock="9"), seat(stock="9 9 9 9"), seat(stock="9 9"))
    table.when(Resign(2), Resign(0)).then(ended(Reason.RESIGNED, [1], [0, 40, 0]))


def test_a_seat_may_resign_out_of_turn():
    given().when(Resign(1)).then(ended(Reason.RESIGNED, [0], [35, 0]))


def test_resigning_out_of_turn_does_not_interrupt_the_turn():
    assert given(seats=3).when(Resign(1)).then().to_move == 0


def test_resigning_in_turn_begins_the_next_turn():
    given(seats=3).when(Resign(0)).then(TurnBegan(1), Drew(1, NEW_HAND))


def test_a_seat_that_resigned_is_skipped():
    given(seat(hand="7"), seats=3).when(Resign(1), "h7-d0").then(TurnBegan(2), Drew(2, NEW_HAND))


def test_its_cards_stay_where_they_lie():
    table = given(seat(hand="3 4", discards=["5"]), seats=3)
    game = table.when(Resign(0)).then_game()
    assert game.seats[0] == table.game.seats[0]._replace(resigned=True)


def test_its_stock_still_counts_towards_the_winners_points():
    table = given(seat(stock="1", hand="7"), seats=3)
    table.when(Resign(1), "s-b0").then(ended(Reason.STOCK_EMPTIED, [0], [45, 0, 0]))


def test_it_cannot_win_with_the_fewest_stock_cards():
    table = given(seat(hand="7"), seat(stock="9"), seat(stock="9 9 9"), max_moves=1)
    table.when(Resign(1), "h7-d0").then(ended(Reason.MOVE_LIMIT, [0], [0, 0, 0]))


def test_resigning_is_not_a_move():
    game = given(seats=3, max_moves=1).when(Resign(2)).then()
    assert (game.move_count, game.version) == (0, 2)


def test_a_seat_resigns_only_once():
    table = given(seats=3)
    table.when(Resign(1), Resign(1)).then_nothing()
