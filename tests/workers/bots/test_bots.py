"""What holds for every bot."""

import json
from random import Random

import pytest
from hypothesis import given, settings

from domain.game.effects import Reason
from domain.game.evolve import evolve, replay
from domain.game.views import view
from testbed.games import new_game, played_game
from tests.domain.random_games import random_game, seeds
from workers.bots import BOTS, choose_move


@settings(max_examples=80)
@given(seeds)
def test_every_bot_answers_a_legal_move_in_any_position(seed):
    for _, game in random_game(seed)[:-1]:
        shown = view(game, game.to_move)
        for bot in BOTS:
            assert choose_move(bot, shown, Random(seed)) in shown["legal_moves"], bot


@pytest.mark.parametrize("bot", BOTS)
def test_a_view_that_came_as_json_gets_the_same_move(bot):
    game = None
    for event in played_game(["medium"] * 4, teams=True, max_moves=60)[:-1]:
        game = evolve(game, event)
        shown = view(game, game.to_move)
        sent = json.loads(json.dumps(shown))
        assert choose_move(bot, sent, Random(1)) == choose_move(bot, shown, Random(1))


@pytest.mark.parametrize("bot", ["greedy", "easy", "medium"])
@pytest.mark.parametrize(
    ("seats", "options"),
    [(6, {}), (4, {"teams": True}), (3, {"preset": "junior"}), (2, {"preset": "spite-and-malice"})],
    ids=["six seats", "teams", "junior", "spite-and-malice"],
)
def test_a_table_of_bots_plays_until_a_stock_is_empty(bot, seats, options):
    assert replay(played_game([bot] * seats, **options)).result.reason is Reason.STOCK_EMPTIED


@pytest.mark.parametrize(("stronger", "weaker"), [("easy", "random"), ("medium", "easy")])
def test_each_level_beats_the_one_below(stronger, weaker):
    games = [played_game([weaker, stronger], seed=seed, stock_size=15) for seed in range(16)]
    assert sum(replay(events).result.winners == (1,) for events in games) > 8


def test_random_can_make_any_legal_move():
    shown = view(evolve(None, new_game()), 0)
    moves = {choose_move("random", shown, Random(seed)) for seed in range(300)}
    assert moves == set(shown["legal_moves"])


def test_an_unknown_bot_is_answered_with_the_known_ones():
    with pytest.raises(ValueError, match=r"no bot named 'oracle'\. The bots are random, greedy"):
        choose_move("oracle", view(evolve(None, new_game()), 0), Random(0))


def test_a_bot_is_not_asked_out_of_turn():
    with pytest.raises(ValueError, match="not the view of the seat in turn"):
        choose_move("greedy", view(evolve(None, new_game()), 1), Random(0))
