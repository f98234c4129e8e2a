"""The deal, and the order of play."""

import pytest

from domain.game.effects import Dealt, Drew, StockTurned, TurnBegan
from domain.game.evolve import evolve, replay
from domain.game.lobby import first_event
from domain.game.setup import Player, Setup
from domain.refusals import InvalidInputError
from domain.rules import resolve_rules
from testbed.games import START, played_game
from testbed.tables import cards, seat
from tests.domain.scenario import given

DECK = "1 2 3   4 5 6   W 2 1 3 4 5 6 W 1 2 3 4 5 6"


def deal(deck=DECK, **options):
    rules = resolve_rules(2, top_rank=6, copies=3, wilds=2, stock_size=3, hand_size=2, **options)
    return first_event(Setup("game", rules, cards(deck)), (Player("Ann"), Player("Bob")), START)


def test_each_seat_in_order_takes_its_stock_with_the_first_card_on_top():
    game = evolve(None, deal())
    assert [each.stock for each in game.seats] == [cards("3 2 1"), cards("6 5 4")]


def test_the_rest_of_the_deck_is_the_draw_pile():
    game = evolve(None, deal())
    assert game.seats[0].hand == cards("2 W")
    assert game.draw[::-1] == cards(DECK)[8:]


def test_the_deal_turns_up_the_stocks_and_begins_the_first_turn():
    assert deal().effects == (
        Dealt(3),
        StockTurned(0, "1"),
        StockTurned(1, "4"),
        TurnBegan(0),
        Drew(0, cards("W 2")),
    )


def test_the_first_seat_starts_and_nobody_else_has_a_hand_yet():
    game = evolve(None, deal(first_seat=1))
    assert game.to_move == 1
    assert [each.hand for each in game.seats] == [(), cards("2 W")]


def test_play_goes_up_the_seats_and_wraps():
    table = given(seat(hand="7"), seats=3)
    order = [table.when(*["h7-d0"] * turns).then_game().to_move for turns in range(5)]
    assert order == [0, 1, 2, 0, 1]


@pytest.mark.parametrize(
    ("deck", "message"),
    [
        (DECK + " 1", "These rules need a deck of 20 cards, not 21."),
        (DECK.replace("W", "1", 1), 'These rules need 3 of card "1", not 4.'),
        (DECK.replace("W", "7", 1), 'These rules need 0 of card "7", not 1.'),
        (DECK.replace("W", "joker", 1), 'These rules need 2 of card "W", not 1.'),
    ],
)
def test_a_deck_must_hold_exactly_the_cards_of_the_rules(deck, message):
    with pytest.raises(InvalidInputError) as caught:
        deal(deck)
    assert (caught.value.field, str(caught.value)) == ("deck", message)


def test_no_replay_starts_after_the_deal():
    with pytest.raises(ValueError, match="first event is its creation"):
        replay(played_game(max_moves=2)[1:])
