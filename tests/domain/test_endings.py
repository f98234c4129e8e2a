"""The four endings, and their points."""

from domain.game.commands import MakeMove, Resign
from domain.game.effects import Drew, PileCompleted, Reason, TurnBegan
from domain.game.state import Status
from domain.moves import PASS
from domain.refusals import GameOverError
from testbed.tables import cards, seat
from tests.domain.scenario import ended, given


def test_the_last_stock_card_wins_25_and_5_for_each_card_in_the_other_stocks():
    table = given(seat(stock="1", hand="7"), seat(stock="9 9 9"), seat(stock="9"))
    game = table.when("s-b0").then(ended(Reason.STOCK_EMPTIED, [0], [45, 0, 0]))
    assert (game.status, game.to_move) == (Status.FINISHED, None)


def test_the_winning_card_still_completes_its_pile():
    table = given(seat(stock="12", hand="7"), heights=[11])
    table.when("s-b0").then(PileCompleted(0), ended(Reason.STOCK_EMPTIED, [0], [35, 0]))


def test_the_game_is_blocked_when_every_seat_in_a_row_draws_nothing_and_passes():
    table = given(seat(stock="9 9", hand="7"), seat(stock="9"), seat(stock="9 9 9"), draw="")
    table.when("h7-d0", "pass", "pass").then(TurnBegan(0))
    table.when("h7-d0", "pass", "pass", "pass").then(ended(Reason.BLOCKED, [1], [0, 0, 0]))


def test_a_blocked_game_is_shared_by_the_seats_with_the_fewest_stock_cards():
    table = given(seat(hand="7"), seat(stock="9 9 9"), seat(), draw="")
    table.when("h7-d0", "pass", "pass", "pass").then(ended(Reason.BLOCKED, [0, 2], [0, 0, 0]))


def test_a_turn_that_drew_a_card_does_not_count_towards_a_block():
    table = given(draw="7", preset="junior")
    table.when("pass", "pass", "pass").then(TurnBegan(1))
    table.when("pass", "pass", "pass", "pass").then(ended(Reason.BLOCKED, [0, 1], [0, 0]))


def test_a_play_starts_the_count_of_passes_again():
    table = given(seat(hand="7", discards=["1"]), draw="")
    moves = ("h7-d1", "pass", "d0-b0", "pass", "pass")
    table.when(*moves).then(TurnBegan(0))
    table.when(*moves, "pass").then(ended(Reason.BLOCKED, [0, 1], [0, 0]))


def test_a_seat_that_resigned_need_not_pass_for_a_block_and_cannot_win_it():
    table = given(seat(hand="7"), seat(stock="9"), seat(stock="9 9 9"), draw="")
    table.when(Resign(1), "h7-d0", "pass", "pass").then(ended(Reason.BLOCKED, [0], [0, 0, 0]))


def test_the_move_limit_ends_the_game_in_favour_of_the_fewest_stock_cards():
    table = given(seat(hand="1 2 7"), seat(stock="9"), max_moves=2)
    table.when("h1-b0").then()
    table.when("h1-b0", "h2-b0").then(ended(Reason.MOVE_LIMIT, [1], [0, 0]))


def test_a_pass_counts_as_a_move():
    table = given(preset="junior", max_moves=2)
    table.when("pass").then(TurnBegan(1), Drew(1, cards("7 7 7 7")))
    table.when("pass", "pass").then(ended(Reason.MOVE_LIMIT, [0, 1], [0, 0]))


def test_an_emptied_stock_comes_before_the_move_limit():
    table = given(seat(stock="1", hand="7"), max_moves=1)
    table.when("s-b0").then(ended(Reason.STOCK_EMPTIED, [0], [35, 0]))


def test_a_block_comes_before_the_move_limit():
    table = given(seat(hand="7"), draw="", max_moves=3)
    table.when("h7-d0", "pass", "pass").then(ended(Reason.BLOCKED, [0, 1], [0, 0]))


def test_nothing_is_drawn_after_the_last_move():
    table = given(seat(hand="1"), max_moves=1)
    table.when("h1-b0").then(ended(Reason.MOVE_LIMIT, [0, 1], [0, 0]))
    table.when("h1-d0").then(ended(Reason.MOVE_LIMIT, [0, 1], [0, 0]))


def test_a_finished_game_takes_no_command():
    table = given(seat(stock="1", hand="7"))
    table.when("s-b0", MakeMove(1, PASS.notation)).then_refused(
        GameOverError, "The game is finished."
    )
    table.when("s-b0", Resign(1)).then_refused(GameOverError, "The game is finished.")
