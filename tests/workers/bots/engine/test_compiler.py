"""The cache of compiled code."""

import subprocess
import sys

import pytest

from workers.bots import warm_up

ENTRY = """
from helper import number
from workers.bots.engine.compiler import entry_point

@entry_point
def answer():
    return number()

print(answer(), sum(answer.stats.cache_hits.values()))
"""
HELPER = "from workers.bots.engine.compiler import compiled\nnumber = compiled(lambda: {})"


def python(*arguments, **options):
    command = [sys.executable, "-B", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    (tmp_path / "entry.py").write_text(ENTRY)
    (tmp_path / "helper.py").write_text(HELPER.format(1))
    return tmp_path


def test_an_edit_to_a_function_in_another_file_is_noticed(package):
    assert python(package / "entry.py").split() == ["1", "0"]
    (package / "helper.py").write_text(HELPER.format(2))
    assert python(package / "entry.py").split() == ["2", "0"]


def test_a_package_that_cannot_be_written_to_uses_the_users_cache(package, monkeypatch):
    (package / "__pycache__").write_text("A file in the way stops even root.")
    monkeypatch.setenv("HOME", str(package / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(package / "home"))
    assert python(package / "entry.py").split() == ["1", "0"]
    assert python(package / "entry.py").split() == ["1", "1"]


def test_after_one_warm_up_no_process_compiles_anything():
    warm_up()
    assert python("-m", "workers.bots") == ""


def test_the_simple_bots_and_the_web_server_do_without_numba():
    script = (
        "import sys, service.web.app, skipbo.cli, testbed.games as games;"
        "games.played_game(['easy', 'medium', 'greedy', 'random'], max_moves=20);"
        "print({'numba', 'workers.bots.engine'} & set(sys.modules))"
    )
    assert python("-c", script) == "set()\n"
