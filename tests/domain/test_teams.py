"""Partners."""

import pytest

from domain.game.commands import Resign
from domain.game.effects import Drew, Reason, StockTurned, TurnBegan
from domain.refusals import IllegalMoveError
from testbed.tables import cards, seat
from tests.domain.scenario import ended, given


def partners(mine, theirs, **options):
    return given(mine, seat(), theirs, seat(), teams=True, **options)


@pytest.mark.parametrize(
    ("seats", "sides"), [(4, [(0, 2), (1, 3)] * 2), (6, [(0, 3), (1, 4), (2, 5)] * 2)]
)
def test_partners_sit_opposite(seats, sides):
    game = given(seats=seats, teams=True).game
    assert [game.side(number) for number in range(seats)] == sides


def test_a_seat_may_play_from_its_partners_stock():
    game = partners(seat(hand="7"), seat(stock="5 1")).when("ps-b0").then(StockTurned(2, "5"))
    assert (game.seats[0].stock, game.seats[2].stock) == (cards("9 9"), cards("5"))


def test_a_seat_may_play_from_its_partners_discard_piles():
    table = partners(seat(hand="7", discards=["4"]), seat(discards=["8 1"]))
    game = table.when("pd0-b0").then()
    assert (game.seats[0].discards[0], game.seats[2].discards[0]) == (cards("4"), cards("8"))


def test_a_seat_never_plays_from_its_partners_hand():
    table = partners(seat(hand="7"), seat(hand="1"))
    table.when("h1-b0").then_refused(IllegalMoveError, "You do not have a 1 in your hand.")


def test_a_seat_never_plays_from_its_partners_face_up_stacks():
    table = partners(seat(), seat(face_up=["1"]), preset="junior")
    table.when("pd0-b0").then_refused(IllegalMoveError, "This game has no discard piles.")


def test_a_seat_discards_only_onto_its_own_piles():
    game = partners(seat(hand="7"), seat()).when("h7-d0").then_game()
    assert (game.seats[0].discards[0], game.seats[2].discards[0]) == (cards("7"), ())


def test_must_play_covers_the_partners_cards():
    table = partners(seat(hand="7"), seat(discards=["1"]), must_play=True)
    message = "You must play while you can, and pd0-b0 is still possible."
    table.when("h7-d0").then_refused(IllegalMoveError, message)


def test_one_empty_stock_does_not_win_and_its_seat_plays_on():
    assert partners(seat(stock="1", hand="7"), seat()).when("s-b0").then().to_move == 0


def test_the_team_wins_when_both_stocks_are_empty_and_each_partner_gets_the_points():
    table = partners(seat(stock="1", hand="7"), seat(stock="2"))
    table.when("s-b0", "ps-b0").then(ended(Reason.STOCK_EMPTIED, [0, 2], [45, 0, 45, 0]))


def test_a_game_called_off_counts_both_stocks_of_a_team():
    table = partners(seat(stock="9", hand="7"), seat(stock="9 9 9 9"), max_moves=1)
    table.when("h7-d0").then(ended(Reason.MOVE_LIMIT, [1, 3], [0, 0, 0, 0]))


def test_one_partner_resigns_for_both():
    partners(seat(), seat()).when(Resign(2)).then(ended(Reason.RESIGNED, [1, 3], [0, 45, 0, 45]))


def test_the_turn_moves_on_when_the_partner_of_the_seat_in_turn_resigns():
    table = given(seats=6, teams=True)
    table.when(Resign(3)).then(TurnBegan(1), Drew(1, cards("7 7 7 7 7")))
    table.when(Resign(3), Resign(0)).then_nothing()
