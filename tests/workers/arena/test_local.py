import json
import random

import pytest

from domain.game.setup import Player
from domain.rules import resolve_rules
from workers.arena.local import Deal, Entrant, Plan, play

GREEDY = Entrant(Player("greedy", "greedy"))


def played(choose=None, round=0, keep="all", **options):
    mine = Entrant(Player("mine"), choose) if choose else GREEDY
    plan = Plan([mine, GREEDY], resolve_rules(2, **{"stock_size": 5} | options), 2, 7, keep)
    return play(plan, Deal(round, (0, 1)))


def first_move(view):
    return view["legal_moves"][0]


def test_twins_have_the_same_cards_with_the_seats_exchanged():
    one, twin = map(json.loads, played(first_move).records)
    other, _ = map(json.loads, played(first_move, round=1).records)

    assert one["deck"] == twin["deck"] != other["deck"]
    assert one["seats"] == twin["seats"][::-1] != twin["seats"]


@pytest.mark.parametrize("preset", ["classic", "junior", "spite-and-malice"])
def test_a_bot_without_luck_of_its_own_ties_with_itself_on_every_deal(preset):
    one, twin = played(preset=preset).outcomes

    assert (one.score + twin.score, one.margin + twin.margin) == (1, 0)


def test_a_function_gets_plain_json_and_only_its_own_hand():
    views = []

    played(lambda view: views.append(view) or first_move(view))

    assert {view["you"] for view in views} == {0, 1}
    for view in views:
        assert json.loads(json.dumps(view)) == view
        assert view["seats"][1 - view["you"]]["hand"] is None


def test_a_function_cannot_change_the_game_through_its_view():
    def vandal(view):
        move = first_move(view)
        view["rules"]["stock_size"] = 1
        for part in (*view["seats"], *view["building"], view["legal_moves"], view):
            part.clear()
        return move

    assert played(vandal) == played(first_move)


def test_a_function_that_uses_the_random_module_repeats_with_the_seed():
    def by_chance(view):
        return random.choice(view["legal_moves"])

    assert played(by_chance) == played(by_chance)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (None, "it answered None, which is not a string."),
        ("pass", "it answered 'pass'. You have cards in hand"),
        ("x" * 999, "A move is pass, or source-target"),
    ],
)
def test_a_bad_answer_forfeits_by_the_whole_stock(answer, reason):
    deal = played(lambda _: answer, stock_size=30)

    assert [(o.winner, o.margin, o.forfeited) for o in deal.outcomes] == [(1, -30, (0,))] * 2
    assert [name for name, _ in deal.forfeits] == ["mine", "mine"]
    assert reason in deal.forfeits[0][1]
    assert len(deal.forfeits[0][1]) < 300


def test_records_are_made_only_of_the_games_asked_for():
    counts = {keep: len(played(keep=keep).records) for keep in (None, "won", "lost", "forfeited")}

    assert counts == {None: 0, "won": 1, "lost": 1, "forfeited": 0}
    [won] = map(json.loads, played(keep="won").records)
    [lost] = map(json.loads, played(keep="lost").records)
    assert won["moves"] == lost["moves"]
