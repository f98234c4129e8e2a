"""examples/win_statistics.py, run with the client alone against a real service."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import skipbo
from testbed.processes import ROOT, Process, Service, wait_until
from tests.skipbo.client.conftest import KEYED, OPERATOR_KEY, new_id

EXAMPLE = ROOT / "examples/win_statistics.py"


@pytest.fixture
def database(tmp_path):
    return tmp_path / "wins.db"


@pytest.fixture
def reader(python_with_client, database):
    def reader(client, *flags):
        env = {"SKIPBO_SERVER": client.server, "SKIPBO_OPERATOR_KEY": OPERATOR_KEY}
        return Process([python_with_client, "-I", EXAMPLE, database, *flags], env=env)

    return reader


def report(reader):
    assert reader.spawn().wait() == 0, reader.output
    return set(reader.output.splitlines())


def play(client, winner, loser):
    game = client.create([{"name": "Someone", "user": user} for user in (winner, loser)])
    game.seat(1).resign()
    return game


def games_of(user, database):
    with closing(sqlite3.connect(database)) as db:
        return db.execute("SELECT sum(games) FROM totals WHERE user = ?", [user]).fetchone()[0]


def test_it_counts_each_game_once_over_runs_and_kills(operator, reader, database, record):
    ann, bo = new_id(), new_id()
    play(operator, ann, bo)
    assert {f"{ann} won 1 of 1", f"{bo} won 0 of 1"} <= report(reader(operator))

    play(operator, bo, ann).delete()  # Only the feed can tell of this one.
    operator.create([{"name": "Ann", "user": ann}, {"open": True}]).cancel()
    operator.import_record(record)
    with reader(operator, "--follow") as following:
        wait_until(lambda: games_of(ann, database) == 2)
        play(operator, ann, bo)
        wait_until(lambda: games_of(ann, database) == 3)
        play(operator, ann, bo)
        following.kill()
    assert {f"{ann} won 3 of 4", f"{bo} won 1 of 4"} <= report(reader(operator))


def test_it_counts_afresh_when_its_cursor_has_expired(operator, reader, tmp_path):
    play(operator, "ann", "bo")
    report(reader(operator))
    # To a reader, another store is like one restored from an old backup.
    with (
        Service(tmp_path / "other", workers=0, env=KEYED) as other,
        skipbo.Client(other.url, operator_key=OPERATOR_KEY) as client,
    ):
        play(client, "bo", "ann")
        assert report(reader(client)) == {"bo won 1 of 1", "ann won 0 of 1"}


def test_it_passes_strict_typing_against_the_installed_client(python_with_client, tmp_path):
    flags = ["--strict", "--python-executable", python_with_client]
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", *flags, EXAMPLE],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert checked.returncode == 0, checked.stdout
