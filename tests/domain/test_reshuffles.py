"""When the draw pile is empty and a card is due."""

from domain.game.effects import Drew, PileCompleted, Reshuffle, Reshuffled, TurnBegan
from domain.game.state import BuildingPile
from testbed.tables import cards, seat
from tests.domain.scenario import given


def test_the_completed_cards_are_shuffled_into_a_new_draw_pile():
    table = given(seat(hand="7"), heights=[3], draw="9 8", completed="4 3 2 1")
    game = table.when("h7-d0").then(
        TurnBegan(1),
        Drew(1, cards("9 8")),
        Reshuffled(Reshuffle.COMPLETED, cards("1 2 3 4")),
        Drew(1, cards("1 2 3")),
    )
    assert (game.draw, game.completed) == (cards("4"), ())
    assert game.building == table.game.building


def test_nothing_is_shuffled_until_a_card_is_due():
    table = given(seat(hand="7"), draw="9 9 9 9 9", completed="1 2 3")
    game = table.when("h7-d0").then(TurnBegan(1), Drew(1, cards("9 9 9 9 9")))
    assert (game.draw, game.completed) == ((), cards("1 2 3"))


def test_a_pile_completed_by_the_last_card_in_hand_supplies_the_next_hand():
    table = given(seat(hand="3"), heights=[2], draw="", top_rank=3, hand_size=2, stock_size=2)
    table.when("h3-b0").then(
        PileCompleted(0), Reshuffled(Reshuffle.COMPLETED, cards("1 2 3")), Drew(0, cards("1 2"))
    )


def test_with_no_completed_cards_the_building_piles_give_all_but_their_tops():
    table = given(seat(hand="7"), heights=[5, 1, 0, 3], draw="")
    game = table.when("h7-d0").then(
        TurnBegan(1),
        Reshuffled(Reshuffle.BUILDING, cards("1 1 2 2 3 4")),
        Drew(1, cards("1 1 2 2 3")),
    )
    assert game.building == ((5, cards("5")), (1, cards("1")), (0, ()), (3, cards("3")))


def test_a_thinned_pile_is_built_on_and_completed_by_its_height():
    table = given(seat(hand="7"), seat(hand="12"), heights=[11], draw="")
    game = table.when("h7-d0", "h12-b0").then(PileCompleted(0))
    assert (game.building[0], game.completed) == (BuildingPile(), cards("11 12"))


def test_one_draw_can_need_both_reshuffles_and_still_come_up_short():
    given(seat(hand="7"), heights=[2], draw="9", completed="12").when("h7-d0").then(
        TurnBegan(1),
        Drew(1, cards("9")),
        Reshuffled(Reshuffle.COMPLETED, cards("12")),
        Drew(1, cards("12")),
        Reshuffled(Reshuffle.BUILDING, cards("1")),
        Drew(1, cards("1")),
    )


def test_with_nothing_to_shuffle_the_seat_draws_fewer_cards():
    table = given(seat(hand="7"), heights=[1], draw="9 8")
    table.when("h7-d0").then(TurnBegan(1), Drew(1, cards("9 8")))


def test_a_face_up_deal_goes_on_from_the_next_stack_after_a_reshuffle():
    game = given(draw="8", completed="3 2", preset="junior").when("pass").then_game()
    assert game.seats[1].face_up == (cards("8"), cards("2"), cards("3"), ())
