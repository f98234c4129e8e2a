"""The cache of compiled code."""

import os
import subprocess
import sys
import tempfile

import pytest

from workers.bots import warm_up
from workers.bots.cache import cache_folder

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


@pytest.fixture
def temporary(package, monkeypatch):
    """The folder that is left when neither the package nor the home can be written to."""
    (package / "__pycache__").write_text("A file in the way stops even root.")
    monkeypatch.setenv("HOME", str(package / "__pycache__"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(package / "__pycache__"))
    monkeypatch.setenv("TMPDIR", str(package))
    return package / f"skipbo-cache-{os.getuid()}"


def test_with_no_writable_home_either_it_still_compiles_only_once(package, temporary):
    assert python(package / "entry.py").split() == ["1", "0"]
    assert python(package / "entry.py").split() == ["1", "1"]


@pytest.mark.parametrize("is_a_link", [False, True])
def test_a_temporary_folder_that_others_could_fill_is_not_used(temporary, monkeypatch, is_a_link):
    monkeypatch.setattr(tempfile, "tempdir", None)
    if is_a_link:
        (temporary.parent / "elsewhere").mkdir(mode=0o700)
        temporary.symlink_to("elsewhere")
    else:
        temporary.mkdir()
        temporary.chmod(0o777)

    assert cache_folder(temporary.parent).is_dir()
    assert not any(temporary.iterdir())


def test_code_for_another_processor_is_compiled_anew(package, monkeypatch):
    python(package / "entry.py")
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    assert python(package / "entry.py").split() == ["1", "0"]


def test_after_one_warm_up_no_process_compiles_anything():
    warm_up()
    assert python("-m", "workers.bots") == ""


def test_the_simple_bots_the_web_server_and_a_new_worker_do_without_numba():
    script = (
        "import sys, service.web.app, skipbo.cli, workers.worker, testbed.games as games;"
        "games.played_game(['easy', 'medium', 'greedy', 'random'], max_moves=20);"
        "print({'numba', 'workers.bots.engine'} & set(sys.modules))"
    )
    assert python("-c", script) == "set()\n"
