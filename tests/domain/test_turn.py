"""A turn with a hand: draw, play, discard."""

import pytest

from domain.game.effects import Drew, PileCompleted, StockTurned, TurnBegan
from domain.game.state import BuildingPile
from testbed.tables import cards, seat
from tests.domain.scenario import given


def test_a_turn_begins_by_drawing_up_to_a_full_hand():
    table = given(seat(hand="7"), seat(hand="2 4 6"), draw="5 1 3")
    game = table.when("h7-d0").then(TurnBegan(1), Drew(1, cards("5 1")))
    assert game.seats[1].hand == cards("1 2 4 5 6")
    assert game.draw == cards("3")


def test_a_full_hand_draws_nothing():
    given(seat(hand="7"), seat(hand="2 4"), hand_size=2).when("h7-d0").then(TurnBegan(1))


def test_a_pile_takes_the_next_rank():
    game = given(seat(hand="3 7"), heights=[0, 2]).when("h3-b1").then()
    assert game.building[1] == BuildingPile(3, cards("1 2 3"))
    assert game.seats[0].hand == cards("7")


@pytest.mark.parametrize("card", ["1", "W"])
def test_an_empty_pile_takes_a_one_or_a_wild(card):
    game = given(seat(hand="1 W")).when(f"h{card}-b3").then()
    assert game.building[3] == BuildingPile(1, (card,))


def test_a_wild_stands_for_the_rank_that_was_due():
    game = given(seat(hand="4 7 W"), heights=[2]).when("hW-b0", "h4-b0").then()
    assert game.building[0] == BuildingPile(4, cards("1 2 W 4"))


def test_any_number_of_cards_may_be_played_one_a_move():
    game = given(seat(hand="1 2 3 4 7")).when("h1-b0", "h2-b0", "h3-b0", "h4-b0").then()
    assert (game.to_move, game.move_count) == (0, 4)


def test_playing_the_stock_card_turns_up_the_next():
    game = given(seat(stock="9 5 1", hand="7")).when("s-b0").then(StockTurned(0, "5"))
    assert game.seats[0].stock == cards("9 5")


def test_the_top_of_a_discard_pile_may_be_played():
    game = given(seat(hand="7", discards=["", "8 1"])).when("d1-b0").then()
    assert game.seats[0].discards[1] == cards("8")


def test_an_uncovered_card_is_playable_at_once():
    table = given(seat(stock="9 4 3", hand="7", discards=["2 1"]))
    game = table.when("d0-b0", "d0-b0", "s-b0", "s-b0").then(StockTurned(0, "9"))
    assert game.building[0].height == 4


@pytest.mark.parametrize(("top_rank", "card"), [(12, "12"), (12, "W"), (8, "8")])
def test_a_pile_that_reaches_the_top_rank_is_cleared_at_once(top_rank, card):
    table = given(seat(hand=f"7 {card}"), heights=[0, top_rank - 1], top_rank=top_rank)
    game = table.when(f"h{card}-b1").then(PileCompleted(1))
    assert game.building[1] == BuildingPile(0, ())
    assert game.completed == (*table.game.building[1].cards, card)


def test_a_hand_emptied_by_a_play_is_drawn_full_and_the_turn_goes_on():
    table = given(seat(hand="1"), draw="6 5 4 3 2 9")
    game = table.when("h1-b0").then(Drew(0, cards("6 5 4 3 2")))
    assert (game.to_move, game.seats[0].hand) == (0, cards("2 3 4 5 6"))


def test_a_discard_ends_the_turn():
    game = given(seat(hand="3 7")).when("h3-d2").then(TurnBegan(1), Drew(1, cards("7 7 7 7 7")))
    assert game.seats[0].discards == ((), (), cards("3"), ())


@pytest.mark.parametrize("card", ["12", "W"])
def test_any_card_may_be_discarded_on_any_other(card):
    game = given(seat(hand="12 W", discards=["5"])).when(f"h{card}-d0").then_game()
    assert game.seats[0].discards[0] == ("5", card)


def test_a_hand_emptied_by_a_discard_is_not_refilled():
    assert given(seat(hand="3")).when("h3-d0").then_game().seats[0].hand == ()


def test_a_seat_with_no_cards_in_hand_passes():
    given(seat(), seat(hand="2"), draw="").when("pass").then(TurnBegan(1))


def test_a_playable_card_may_be_held_back():
    assert given(seat(stock="9 1", hand="1 7")).when("h7-d0").then_game().to_move == 1


def test_under_must_play_the_turn_can_end_once_no_play_is_left():
    assert given(seat(hand="1 7"), must_play=True).when("h1-b0", "h7-d0").then_game().to_move == 1
