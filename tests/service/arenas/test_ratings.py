from collections import Counter
from itertools import combinations
from random import Random

from domain.arena.ratings import rate

BUILT_IN = {"greedy", "medium", "hard", "random"}


def ratings(*results):
    points = Counter()
    for one, other, wins, losses in results:
        points.update({(one, other): 2 * wins, (other, one): 2 * losses})
    return {bot["name"]: bot["rating"] for bot in rate(+points, BUILT_IN)}


def test_odds_of_ten_to_one_are_400_points_above_the_anchor():
    found = ratings(("medium", "greedy", 10_000, 1000))

    assert found["greedy"] == {"value": 1000, "low": 1000, "high": 1000}
    assert found["medium"] == {"value": 1400, "low": 1389, "high": 1411}


def test_a_clean_sweep_has_a_finite_rating():
    found = ratings(("hard", "greedy", 1_000_000, 0), ("hard", "random", 1_000_000, 0))

    assert 2500 < found["hard"]["low"] < found["hard"]["high"] < 5000


def test_a_bot_is_no_better_known_than_its_only_opponent():
    found = ratings(("medium", "greedy", 8, 2), ("mine", "medium", 5000, 5000))

    for end in ("low", "value", "high"):
        assert abs(found["mine"][end] - found["medium"][end]) < 20


def test_a_registered_bot_moves_no_rating_but_its_own():
    field = [("hard", "greedy", 98, 2), ("honest", "hard", 30, 70)]

    rigged = ratings(*field, ("rigger", "hard", 500, 0), ("rigger", "greedy", 0, 500))

    del rigged["rigger"]
    assert rigged == ratings(*field)


def test_a_lucky_start_does_not_lead():
    found = ratings(("medium", "greedy", 800, 200), ("lucky", "greedy", 2, 0))

    assert found["lucky"]["value"] > found["medium"]["value"]
    assert list(found) == ["medium", "greedy", "lucky"]


def test_the_intervals_cover_the_true_ratings():
    rng, covered = Random(1), []
    truth = {"greedy": 1000, "medium": 1240, "hard": 1700, "mine": 1450}
    for _ in range(300):
        results = []
        for one, other in combinations(truth, 2):
            chance = 1 / (1 + 10 ** ((truth[other] - truth[one]) / 400))
            wins = sum(rng.random() < chance for _ in range(40))
            results.append((one, other, wins, 40 - wins))
        found = ratings(*results)
        covered += [found[n]["low"] <= truth[n] <= found[n]["high"] for n in ("hard", "mine")]

    assert 0.93 < sum(covered) / len(covered) < 0.98
