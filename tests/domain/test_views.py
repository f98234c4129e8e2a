"""What a seat or a spectator is shown."""

import json
from dataclasses import replace

import pytest

from domain.game.effects import Drew, Reshuffle, Reshuffled
from domain.game.events import Moved
from domain.game.evolve import replay
from domain.game.redaction import redact
from domain.game.views import view
from domain.moves import PASS
from domain.rules import resolve_rules
from testbed.games import START, played_game
from testbed.tables import cards, seat
from tests.domain.scenario import given

VIEWERS = [0, 1, None]


def shown_effect(effect, viewer, preset="classic"):
    event = Moved(2, START, 0, PASS, None, (effect,))
    return redact(event, viewer, resolve_rules(2, preset))["effects"][0]


@pytest.mark.parametrize("viewer", VIEWERS)
def test_only_the_top_of_a_stock_is_shown_even_to_its_owner(viewer):
    shown = view(given(seat(stock="11 11 4")).game, viewer)
    assert (shown["seats"][0]["stock_top"], shown["seats"][0]["stock_count"]) == ("4", 3)
    assert '"11"' not in json.dumps(shown)


def test_a_hand_is_shown_to_its_holder_alone_not_even_to_a_partner():
    game = given(seat(hand="W 10 2"), seats=4, teams=True).game
    shown = [view(game, viewer)["seats"][0] for viewer in (0, 1, 2, None)]
    assert [each["hand"] for each in shown] == [cards("2 10 W"), None, None, None]
    assert [each["hand_count"] for each in shown] == [3, 3, 3, 3]


@pytest.mark.parametrize("viewer", VIEWERS)
def test_discard_piles_and_face_up_stacks_are_shown_in_full(viewer):
    classic = given(seat(discards=["3 8 5"])).game
    junior = given(seat(face_up=["3 8 5"]), preset="junior").game
    assert view(classic, viewer)["seats"][0]["discards"][0] == cards("3 8 5")
    assert view(junior, viewer)["seats"][0]["face_up"][0] == cards("3 8 5")


def test_legal_moves_are_shown_only_to_the_seat_in_turn():
    game = given(seat(hand="7"), seat(hand="7"), discard_piles=1).game
    assert [view(game, viewer)["legal_moves"] for viewer in VIEWERS] == [["h7-d0"], [], []]


def test_others_see_only_how_many_cards_went_into_a_hand():
    shown = [shown_effect(Drew(0, cards("4 W")), viewer) for viewer in VIEWERS]
    assert [each["cards"] for each in shown] == [cards("4 W"), None, None]
    assert [each["count"] for each in shown] == [2, 2, 2]


@pytest.mark.parametrize("viewer", VIEWERS)
def test_everyone_sees_the_cards_dealt_face_up(viewer):
    assert shown_effect(Drew(0, cards("4 W")), viewer, "junior")["cards"] == cards("4 W")


@pytest.mark.parametrize("viewer", VIEWERS)
def test_nobody_sees_the_order_of_a_reshuffle(viewer):
    shown = shown_effect(Reshuffled(Reshuffle.BUILDING, cards("2 1")), viewer)
    assert shown == {"type": "reshuffled", "count": 2, "source": "building"}


@pytest.mark.parametrize("viewer", VIEWERS)
def test_no_seed_or_token_is_shown(viewer):
    created, *rest = played_game(max_moves=10)
    created = replace(
        created,
        setup=replace(created.setup, seed=987654321, host_hash="secret"),
        players=tuple(replace(player, token_hash="secret") for player in created.players),
    )
    game = replay([created, *rest])
    text = json.dumps([view(game, viewer), redact(created, viewer, game.rules)])
    assert "987654321" not in text
    assert "secret" not in text
