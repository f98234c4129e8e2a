"""Self-play, learning, and the command that does it all."""

import numpy as np
import pytest
from click.testing import CliRunner

from domain.rules import Rules
from skipbo.cli import main
from workers.bots.engine.brains import expert_brain, hard_brain
from workers.bots.engine.network import Activity, Network
from workers.bots.engine.records import allocate, numbers_of
from workers.bots.engine.weights import SHIPPED, Kind, read_json, read_network
from workers.training import classroom
from workers.training.diary import LONGEST_GAME
from workers.training.learning import LINES, WORTH_WEIGHT, Lesson, add_gradients, write_lessons
from workers.training.selfplay import GREEDY
from workers.training.student import new_network
from workers.training.tables import PracticeTable


@pytest.fixture(scope="module")
def table():
    return PracticeTable(Rules(), 2)


def test_the_shipped_weights_are_strong(table):
    brains = np.concatenate([expert_brain(Kind.DUEL), hard_brain()])
    assert np.mean(table.duel(brains, 1, GREEDY, range(100)) > 0) > 0.95
    assert table.duel(brains, 0, 1, range(60)).mean() > 3


def test_trying_rivals_leaves_the_game_as_it_was(table):
    def scores(**how):
        table.play(expert_brain(Kind.DUEL), (0, 0), seed=1, **how)
        return table.diary["decisions"]["score"][0, : table.diary["count"][0]].tolist()

    assert scores() == scores(tries_rivals=True)


def test_the_gradient_is_that_of_the_loss(table):
    table.play(expert_brain(Kind.DUEL), (0, 0), seed=2, tries_rivals=True)
    lessons = allocate(Lesson, LONGEST_GAME)
    batch = np.arange(write_lessons(table.diary, 0.5, lessons))
    network, gradient = new_network(np.random.default_rng(0)), allocate(Network)
    add_gradients(network, gradient, allocate(Activity, LINES), lessons, batch)

    def loss(step):
        moved = (numbers_of(network) + step * numbers_of(gradient)).view(network.dtype)[0]
        taught = lessons[batch]
        first = np.maximum(moved["first"][taught["rows"]].sum(axis=2, dtype=float), 0)
        second = np.maximum(first @ moved["second"].T + moved["second_bias"], 0)
        played, rival = (second @ moved["output"]).T
        errors = WORTH_WEIGHT * (played - taught["worth"]) ** 2
        errors += taught["advantage_weight"] * (played - rival - taught["advantage"]) ** 2
        return errors.sum() / 2

    steepness = float(np.square(numbers_of(gradient)).sum())
    step = 1e-3 / steepness**0.5
    assert (loss(step) - loss(-step)) / (2 * step) == pytest.approx(steepness, rel=0.02)


def test_the_command_writes_every_file_that_the_bots_read(tmp_path, monkeypatch):
    monkeypatch.setattr(classroom, "GAMES_A_ROUND", 7)
    result = CliRunner().invoke(main, ["train", str(tmp_path / "new"), "--length", "0.004"])
    assert result.exit_code == 0, result.exception
    folder = tmp_path / "new"
    assert {path.name for path in folder.iterdir()} == {path.name for path in SHIPPED.iterdir()}
    assert read_json(folder, "linear").keys() == read_json(SHIPPED, "linear").keys()
    for kind in Kind:
        assert np.isfinite(numbers_of(read_network(folder, kind))).all()
        assert (
            read_json(folder, "chances")[kind].keys() == read_json(SHIPPED, "chances")[kind].keys()
        )
