import json
import os
import pty
import re
import signal
import subprocess
from contextlib import suppress

import pytest
from click.testing import CliRunner

from skipbo.cli import main
from testbed.processes import ROOT, SKIPBO, Process, is_running, wait_until
from tests.support.api import api

__all__ = ["api"]

QUICK = ("--option", "stock_size=3")
BOTS = """
import os, pathlib, random, time
print("loading")

def by_chance(view):
    return random.choice(view["legal_moves"])

def broken(view):
    print("thinking")
    raise ValueError("[red]\\x1b[2J")

def dying(view):
    os._exit(1)

def stuck(view):
    if not view["id"].startswith("0-"):
        print("stuck")
        time.sleep(600)
    return view["legal_moves"][0]
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    return tmp_path


def arena(folder, *words):
    return subprocess.run([*SKIPBO, "arena", *words], cwd=folder, capture_output=True, text=True)


def test_the_guides_first_bot_gets_the_result_that_the_guide_shows(tmp_path):
    guide = (ROOT / "docs/bots.md").read_text()
    (tmp_path / "my_bot.py").write_text(re.search(r"```python\n(.*?)```", guide, re.S)[1])
    command, shown = re.search(r"```console\n\$ skipbo arena (.*?)\n(.*?)```", guide, re.S).groups()

    assert arena(tmp_path, *command.split()).stdout == shown


def test_a_seed_gives_the_same_games_on_any_number_of_processes(folder):
    words = ("bots.py:by_chance", "RANDOM", "hard", "-n", "6", "--seed", "5", "--json", *QUICK)

    one, three = (arena(folder, *words, "--processes", n, "--records", n) for n in "13")

    results = json.loads(one.stdout)
    assert one.stdout == three.stdout
    assert (folder / "1").read_bytes() == (folder / "3").read_bytes()
    assert (results["seed"], results["games_played"], results["rules"]["stock_size"]) == (5, 18, 3)
    assert [pairing["games"] for pairing in results["pairings"]] == [6, 6, 6]


def test_a_bot_that_raises_forfeits_and_its_records_can_be_imported(folder, api):
    words = ("bots.py:broken", "greedy", "greedy", "-n", "4", "--records", "games.jsonl")

    done = arena(folder, *words, "--option", "stock_size=10", "--keep", "forfeited")

    assert done.returncode == 0
    assert "bots.py:broken forfeited 4 of its games against greedy (2)." in done.stdout
    assert r"it raised ValueError: [red]\x1b[2J (bots.py, line 10)" in done.stderr
    assert ("thinking" in done.stderr, "thinking" in done.stdout) == (True, False)
    records = map(json.loads, (folder / "games.jsonl").read_text().splitlines())
    assert [api.post("/v1/records", record).status_code for record in records] == [201] * 8


def test_a_bot_that_ends_its_process_stops_the_arena_with_a_message(folder):
    done = arena(folder, "bots.py:dying", "greedy")

    assert done.returncode == 1
    assert "A process died" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_arena_leaves_no_process_even_with_a_stuck_bot(folder, how):
    command = [*SKIPBO, "arena", "bots.py:stuck", "greedy", "--processes", "2", *QUICK]
    with Process(command, cwd=folder) as running:
        wait_until(lambda: running.output.count("stuck") == 2)
        children = running.descendants()
        if how == signal.SIGINT:  # A terminal sends it to them all.
            for child in children:
                child.send_signal(how)

        status = running.stop(how)

    wait_until(lambda: not any(map(is_running, children)))
    assert "Traceback" not in running.output
    if how == signal.SIGINT:
        assert status == 130
        assert "results so far" in running.output


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    command, shown = [*SKIPBO, "arena", "greedy", "easy", "-n", "4", *QUICK], b""
    with subprocess.Popen(
        command, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ):
        os.close(theirs)
        with os.fdopen(ours, "rb", buffering=0) as terminal, suppress(OSError):
            while chunk := terminal.read(4096):
                shown += chunk

    assert b"2/4" in shown


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("greedy", "at least two bots"),
        ("greedy gredy", "There is no bot named gredy. The built-in bots are"),
        ("greedy missing.py:choose", "There is no file missing.py"),
        ("greedy bots.py", "FILE.py:FUNCTION"),
        ("greedy easy -n 3", "must be even"),
        ("greedy easy --keep lost", "needs --records"),
        ("greedy easy --option stock=3", "The names: top_rank"),
        ("greedy easy --option stock_size=x", "--option stock_size: 'x' is not a valid integer"),
        ("greedy easy --option stock_size=100", "the largest stock that fits is 70"),
        ("greedy easy --records nowhere/games.jsonl", "cannot be written"),
        ("greedy easy --records bots.py", "would overwrite"),
        ("greedy easy -n 2 --records -", "Standard output has the results"),
    ],
)
def test_a_mistake_is_named(folder, monkeypatch, words, message):
    monkeypatch.chdir(folder)

    result = CliRunner().invoke(main, ["arena", *words.split()])

    assert result.exit_code in (1, 2)
    assert message in result.stderr
    assert (folder / "bots.py").read_text() == BOTS
