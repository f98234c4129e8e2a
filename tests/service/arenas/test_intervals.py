from functools import reduce
from random import Random

import pytest

from domain.arena.intervals import Sample, estimate
from domain.arena.scores import Outcome, Tally, pairing_view

WIN, LOSS = Outcome(0, 5), Outcome(1, -5)
TRIALS = 1500


def view_of(deals):
    return pairing_view(("a", "b"), reduce(Tally.plus, deals, Tally()), stock_size=30)


def width(interval):
    return interval["high"] - interval["low"]


def coverage(values, weights, size, bounds):
    rng = Random(f"{values} {weights} {size}")
    truth = sum(v * w for v, w in zip(values, weights, strict=True)) / sum(weights)
    covered = 0
    for _ in range(TRIALS):
        drawn = rng.choices(values, weights, k=size)
        found = estimate(Sample(size, sum(drawn), sum(v * v for v in drawn)), *bounds)
        covered += found["low"] <= truth <= found["high"]
    return covered / TRIALS


DEAL_SCORES = {
    "even, independent twins": (1, 2, 1),
    "the cards decide": (1, 18, 1),
    "twins go the same way": (1, 0, 1),
    "a strong bot": (1, 18, 81),
    "a rare loss": (0, 2, 98),
    "a rare double loss": (2, 0, 98),
    "a rare win": (97, 3, 0),
}


@pytest.mark.parametrize("deals", [1, 3, 10, 50, 200])
@pytest.mark.parametrize("weights", DEAL_SCORES.values(), ids=DEAL_SCORES)
def test_a_win_rates_interval_covers_the_truth(weights, deals):
    assert coverage((0, 0.5, 1), weights, deals, (0, 1)) > 0.935  # 95%, less the trials' noise.


@pytest.mark.parametrize("deals", [1, 3, 10, 50, 200])
def test_a_margins_interval_covers_the_truth_even_with_rare_forfeits(deals):
    assert coverage((-30, 10, 17, 24), (2, 24, 50, 24), deals, (-30, 30)) > 0.935


def test_with_many_games_an_interval_is_not_needlessly_wide():
    assert coverage((0, 0.5, 1), (1, 2, 1), 500, (0, 1)) < 0.97


def test_a_clean_sweep_leaves_room_for_doubt():
    swept = view_of([[WIN, WIN]] * 10)["win_rate"]

    assert (swept["value"], swept["high"]) == (1, 1)
    assert 0.65 < swept["low"] < 0.75


def test_luck_that_cancels_between_twins_narrows_the_interval():
    paired = view_of([[WIN, LOSS]] * 100)
    unpaired = view_of([[WIN], [LOSS]] * 100)

    assert paired["wins"] == unpaired["wins"] == (100, 100)
    for figure in ("win_rate", "margin"):
        assert 0 < width(paired[figure]) < width(unpaired[figure])


def test_twins_that_go_the_same_way_count_as_one_game():
    twins, single = view_of([[WIN, WIN], [LOSS, LOSS]] * 20), view_of([[WIN], [LOSS]] * 20)

    assert twins["win_rate"] == single["win_rate"]


def test_a_draw_is_half_a_win():
    view = view_of([[WIN, Outcome(None, 0)]])

    assert (view["games"], view["draws"], view["win_rate"]["value"]) == (2, 1, 0.75)


def test_before_any_game_there_is_no_estimate():
    assert (view_of([])["win_rate"], view_of([])["margin"]) == (None, None)
