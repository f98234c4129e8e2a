"""The whole of training, stage by stage. The same seed gives the same games."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from domain.rules import Rules, resolve_rules
from workers.bots.engine.brains import Effort, new_brain
from workers.bots.engine.weights import (
    Kind,
    linear_weights,
    read_json,
    read_network,
    write_json,
    write_linear,
    write_network,
)
from workers.training.fitting import fit_chances
from workers.training.selfplay import GREEDY
from workers.training.student import Student, new_network
from workers.training.tables import PracticeTable, fresh_seed
from workers.training.tuning import FIRST_GUESS, tune

Report = Callable[[str], None]
Setting = tuple[Rules, int]

TUNING_DEALS, CROWD_TUNING_DEALS, CROWD_SEATS = 16_000, 5_000, 6
EFFORT = Effort(nodes=200, shortlist=8, beam=1)
GAMES_A_ROUND = 100
TRUST = 0.6
REUSE = 5
"""How often each lesson is studied."""
CHECK_EVERY, CHECK_DEALS = 100, 200
FITTING_GAMES = 1500


class Stage(NamedTuple):
    kind: Kind
    rounds: int
    rate: float
    settings: Sequence[Setting]
    """Played in turn."""


def _setting(seats: int, preset: str = "classic", **options: Any) -> Setting:
    return resolve_rules(seats, preset, **options), seats


# The first stage starts from random weights, and the others from the first one's network.
STAGES = (
    Stage(
        Kind.DUEL,
        rounds=600,
        rate=0.0007,
        settings=[*[_setting(2)] * 18, _setting(2, stock_size=10), _setting(2, "spite-and-malice")],
    ),
    Stage(
        Kind.CROWD,
        rounds=40,
        rate=0.0003,
        settings=[
            *(_setting(seats) for seats in (3, 4, 4, 5, 6)),
            *(_setting(seats, teams=True) for seats in (4, 6)),
        ],
    ),
    Stage(
        Kind.VARIANT,
        rounds=80,
        rate=0.0005,
        settings=[
            *(_setting(seats, "junior") for seats in (2, 2, 2, 2, 2, 3, 4, 6)),
            _setting(2, "junior", face_up_stacks=3, stock_size=10),
            _setting(4, "junior", teams=True),
            _setting(2, must_play=True, stock_size=10),
            _setting(2, hand_size=7, discard_piles=3, stock_size=10),
            _setting(3, hand_size=3, top_rank=8, stock_size=8),
        ],
    ),
)


def train(folder: Path, report: Report, length: float = 1, seed: int = 0) -> None:
    """Write every file of weights into a folder. `length` multiplies the number of games."""
    rng = np.random.default_rng(seed)
    write_linear(folder, "linear", tune(FIRST_GUESS, 2, int(TUNING_DEALS * length), rng))
    tune_for_crowds(folder, length, seed)
    weights = linear_weights(read_json(folder, "linear"))
    report(f"hard: {_check(new_brain(weights), None, (Rules(), 2), length, rng)} against greedy")
    for stage in STAGES:
        start = new_network(rng) if stage is STAGES[0] else read_network(folder, STAGES[0].kind)
        write_network(folder, stage.kind, _teach(stage, weights, start, report, length, rng))
    models = {}
    for stage in STAGES:
        expert = new_brain(weights, read_network(folder, stage.kind))
        games = int(FITTING_GAMES * length) + len(stage.settings)
        models[stage.kind.value] = fit_chances(expert, stage.settings, games, rng)
    write_json(folder, "chances", models)
    report(f"Done after {time.process_time():.0f} s of CPU.")


def tune_for_crowds(folder: Path, length: float, seed: int) -> None:
    """At a big table other weights do better. No other stage depends on this one."""
    start, rng = read_json(folder, "linear"), np.random.default_rng([seed, CROWD_SEATS])
    weights = tune(start, CROWD_SEATS, int(CROWD_TUNING_DEALS * length), rng)
    write_linear(folder, "linear-crowd", weights)


def _teach(
    stage: Stage,
    weights: Any,
    network: Any,
    report: Report,
    length: float,
    rng: np.random.Generator,
) -> Any:
    student, table = Student(network, rng), PracticeTable(*stage.settings[0])
    brain = new_brain(weights, network)
    brain["effort"] = EFFORT
    rounds = max(round(stage.rounds * length), 1)
    for done in range(rounds):
        brain["network"], lessons = student.steady, 0
        for game in range(GAMES_A_ROUND):
            table.set_up(*stage.settings[game % len(stage.settings)])
            table.play(brain, [0] * table.seat_count, fresh_seed(rng), tries_rivals=True)
            lessons += student.remember(table, TRUST)
        student.study(REUSE * lessons, stage.rate * (1.01 - done / rounds))
        if (done + 1) % CHECK_EVERY == 0 or done + 1 == rounds:
            expert, hard = new_brain(weights, student.steady), new_brain(weights)
            result = _check(expert, hard, stage.settings[0], length, rng)
            report(f"{stage.kind}, round {done + 1} of {rounds}: {result} against hard")
    return student.steady


def _check(
    brain: Any, other: Any, setting: Setting, length: float, rng: np.random.Generator
) -> str:
    """A rough figure, to watch progress by. With no other brain, the others are `greedy`."""
    table = PracticeTable(*setting)
    brains = np.concatenate([brain, brain if other is None else other])
    seeds = [fresh_seed(rng) for _ in range(int(CHECK_DEALS * length) + 1)]
    margins = table.duel(brains, 0, GREEDY if other is None else 1, seeds)
    return f"after {time.process_time():.0f} s, wins {np.mean(margins > 0):.0%}"
