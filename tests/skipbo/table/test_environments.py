"""The PettingZoo and Gymnasium environments."""

import hashlib
from random import Random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from pettingzoo.test import api_test, seed_test

import skipbo
from domain.rules import PRESETS
from tests.domain.random_games import random_options, seeds
from tests.skipbo.table.games import SHORT, refusal

TABLES = [(2, preset) for preset in PRESETS] + [(6, "junior"), (4, {**SHORT, "teams": True})]


# Once the game is over no move is legal. PettingZoo excuses only its own games from this warning.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(("seats", "rules"), TABLES)
def test_pettingzoos_own_checks_pass(seats, rules):
    env = skipbo.env(seats, rules)
    for agent in env.possible_agents:
        env.action_space(agent).seed(1)
    api_test(env, num_cycles=100)
    seed_test(lambda: skipbo.env(seats, rules), num_cycles=30)


# It would like an environment from `gymnasium.make`, to build a second one.
@pytest.mark.filterwarnings("ignore:.*not having a spec")
@pytest.mark.parametrize("preset", PRESETS)
def test_gymnasiums_own_checks_pass(preset):
    check_env(skipbo.gym_env("easy", preset))


def play_all_seats(env, choose):
    """Each agent's rewards, added up."""
    rewards = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        _, reward, is_over, _, _ = env.last()
        rewards[agent] += reward
        table = env.unwrapped.table
        env.step(None if is_over else env.unwrapped.moves.index(choose(table.view(table.turn))))
    return list(rewards.values())


@pytest.mark.parametrize(("seats", "teams"), [(2, False), (3, False), (4, True)])
def test_winners_get_1_and_the_others_minus_1(seats, teams):
    env = skipbo.env(seats, {**SHORT, "teams": teams})
    env.reset(seed=3)
    assert env.table.view(0) == skipbo.Table(seats, {**SHORT, "teams": teams}, seed=3).view(0)
    rewards, winners = play_all_seats(env, skipbo.bot("greedy")), env.table.result["winners"]
    assert len(winners) == 1 + teams
    assert rewards == [1 if seat in winners else -1 for seat in range(seats)]


def test_a_draw_is_worth_0():
    env = skipbo.env(rules={"max_moves": 1})
    env.reset(seed=1)
    assert play_all_seats(env, lambda view: view["legal_moves"][-1]) == [0, 0]


def test_an_action_outside_the_mask_forfeits_and_the_others_play_on():
    env = skipbo.env(3, SHORT)
    env.reset(seed=1)
    env.step(env.moves.index("pass"))
    assert "discarding" in env.infos["player_0"]["illegal_move"]
    assert sorted(rewards := play_all_seats(env, skipbo.bot("greedy"))) == [-1, -1, 1]
    assert rewards[0] == -1

    env = skipbo.gym_env()
    env.reset(seed=1)
    _, reward, terminated, truncated, info = env.step(env.moves.index("pass"))
    assert (reward, terminated, truncated, "illegal_move" in info) == (-1, True, False, True)
    assert refusal(env.step, 0).code == "game_over"


def test_a_forfeit_late_in_a_game_follows_its_moves_and_the_next_game_is_unharmed():
    env, table = skipbo.env(), skipbo.Table(seed=1)
    env.reset(seed=1)
    for _ in range(20):
        table.play(move := table.legal_moves()[0])
        env.step(env.moves.index(move))
    env.step(env.moves.index("f0-b0"))

    assert env.rewards[f"player_{table.turn}"] == -1
    assert env.table.view()["building"] == table.view()["building"]
    env.reset(seed=1)
    assert env.table.view(0) == skipbo.Table(seed=1).view(0)


@pytest.mark.parametrize("make", [skipbo.env, skipbo.gym_env])
def test_misuse_is_named(make):
    env = make()
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset()
    assert "0 to 160, not -1" in str(refusal(env.step, -1))
    assert "classic, junior" in str(refusal(make, rules="uno"))


@pytest.mark.parametrize("make", [skipbo.env, skipbo.gym_env])
def test_one_seed_settles_the_deals_that_follow(make):
    def deals(env):
        for seed in (7, None, None):
            env.reset(seed=seed)
            yield env.render()

    first = list(deals(make()))
    assert first == list(deals(make()))
    assert len(set(first)) == 3


def play_one_seat(env, seed):
    choose, rewards = skipbo.bot("medium"), []
    observation, info = env.reset(seed=seed)
    while not env.table.result:
        view = env.table.view(0)
        assert np.array_equal(observation, env.encode(view)["observation"])
        assert {env.moves[at] for at in info["action_mask"].nonzero()[0]} == {*view["legal_moves"]}
        assert np.array_equal(env.action_masks(), info["action_mask"])
        observation, reward, _, _, info = env.step(env.moves.index(choose(view)))
        rewards.append(reward)
    return rewards, env.table.record()


def test_one_seat_plays_a_bot_whose_chance_follows_the_seed():
    env = skipbo.gym_env("random", {**SHORT, "first_seat": 1})
    (*earlier, last), record = play_one_seat(env, 1)
    assert (set(earlier), last, record["result"]["winners"]) == ({0}, 1, [0])
    assert play_one_seat(env, 1)[1] == record


def test_an_opponent_may_be_a_function():
    by_name, by_function = (skipbo.gym_env(bot, SHORT) for bot in ("greedy", skipbo.bot("greedy")))
    assert play_one_seat(by_function, 2) == play_one_seat(by_name, 2)
    cheat = skipbo.gym_env(lambda _: "pass", {"first_seat": 1})
    assert refusal(cheat.reset).__notes__ == ["The opponent answered 'pass'."]


def test_a_game_that_ends_before_the_learner_moves_is_told_by_the_first_step():
    env = skipbo.gym_env(lambda view: view["legal_moves"][-1], {"first_seat": 1, "max_moves": 1})
    _, info = env.reset(seed=1)
    [action] = info["action_mask"].nonzero()[0]
    assert env.step(action)[1:3] == (0, True)


@settings(max_examples=60)
@given(seeds)
def test_every_step_under_any_rules_is_a_tables_and_is_observed_as_its_view(seed):
    rng = Random(seed)
    seats, rules = random_options(rng)
    env, table, eagerness = skipbo.env(seats, rules), skipbo.Table(seats, rules, seed), rng.random()
    env.reset(seed=seed)
    while True:
        for seat in {table.turn or 0, rng.randrange(seats)}:
            observed, expected = env.observe(f"player_{seat}"), env.encode(table.view(seat))
            assert all(np.array_equal(observed[part], expected[part]) for part in expected)
        if table.result:
            break
        assert env.agent_selection == f"player_{table.turn}"
        plays = [move for move in table.legal_moves() if "-b" in move and rng.random() < eagerness]
        table.play(move := rng.choice(plays or table.legal_moves()))
        env.step(env.moves.index(move))

    assert observed in env.observation_space("player_0")
    assert all(env.terminations.values())
    assert [seat for seat, won in enumerate(env.rewards.values()) if won >= 0] == (
        table.result["winners"]
    )
    assert env.table.record() == table.record()


def test_version_1_of_the_layout_never_changes():
    position = {
        "you": 1,
        "building": [4, 0, 9],
        "completed_cards": {"1": 3, "W": 9},
        "draw_count": 81,
        "seats": [
            {"stock_top": "W", "hand_count": 4, "discards": [[], [8]]},
            {"stock_top": 9, "stock_count": 15, "hand": [5, 5], "discards": [[3, 11, 3, 1]]},
        ],
    }
    env = skipbo.env()
    numbers = env.encode(skipbo.Table.from_view(position).view(1))["observation"]

    middle = {4: 2, 13 + 4: 1, 25 + 0: 1, 37 + 9: 1, 49 + 0: 1, 61: 0.5, 62: 0.25, 74: 0.5}
    mine = {8: 1, 13: 0.5, 14: 0.4, 15: 1, 17: 1, 30 + 2: 1, 43 + 10: 1, 56: 1, 58: 2, 66: 1}
    theirs = {12: 1, 13: 1, 14: 0.8, 69 + 7: 1, 108 + 7: 1}
    expected = middle | {75 + at: n for at, n in mine.items()}
    expected |= {300 + at: n for at, n in theirs.items()}
    assert {at: numbers[at] for at in numbers.nonzero()[0]} == pytest.approx(expected)
    assert (env.observation_version, len(numbers), len(env.moves)) == (1, 525, 161)
    assert hashlib.sha256(" ".join(env.moves).encode()).hexdigest()[:12] == "31ee3240fecb"
