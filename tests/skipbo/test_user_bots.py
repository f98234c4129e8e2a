import subprocess
import sys

import pytest

from skipbo import user_bots
from skipbo.user_bots import BotLoadError, describe_failure, load_bot


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(user_bots, "_bot_folders", [])
    yield
    sys.modules.pop("strategy", None)


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


def test_a_file_saved_on_windows_loads(tmp_path):
    source = b"\xef\xbb\xbfdef choose(view):\r\n    return view['legal_moves'][0]\r\n"
    (tmp_path / "my bot.py").write_bytes(source)
    assert load_bot("my bot.py:choose")({"legal_moves": ["pass"]}) == "pass"


def test_two_bots_each_get_their_own_neighbours(tmp_path):
    for version in ("old", "new"):
        write(tmp_path / version / "bot.py", "from strategy import choose")
        write(tmp_path / version / "strategy.py", f"def choose(view): return {version!r}")
    old, new = load_bot("old/bot.py:choose"), load_bot("new/bot.py:choose")
    assert (old(None), new(None)) == ("old", "new")


def test_a_bots_folder_hides_neither_our_packages_nor_installed_ones(tmp_path):
    for package in ("domain", "service", "workers", "redis"):
        write(tmp_path / package / "__init__.py", "raise SystemExit('hidden')")
    write(tmp_path / "random.py", "def choose(view): return 'pass'")
    script = (
        "from skipbo.user_bots import load_bot; load_bot('random.py:choose');"
        "import workers.bots, service.settings, redis, random; random.Random"
    )
    subprocess.run([sys.executable, "-P", "-c", script], check=True)


@pytest.mark.parametrize(
    ("spec", "source", "message"),
    [
        ("bot.py", "", "Name a bot as FILE.py:FUNCTION"),
        ("other.py:choose", "", "There is no file other.py."),
        ("bot.py:choose", "def pick(view): ...", "has no function choose. It has pick."),
        ("bot.py:choose", "def choose(): ...", "a plain function of one argument"),
        ("bot.py:choose", "async def choose(view): ...", "a plain function of one argument"),
        ("bot.py:choose", "\ndef choose(view)", "SyntaxError: expected ':' (bot.py, line 2)"),
        ("bot.py:choose", "\nraise ValueError('a\\nb')", r"ValueError: a\nb (bot.py, line 2)"),
        ("bot.py:choose", "raise SystemExit", "failed to load: SystemExit (bot.py, line 1)"),
    ],
)
def test_a_bot_that_cannot_load_gets_one_line_with_the_cause(tmp_path, spec, source, message):
    write(tmp_path / "bot.py", source)
    with pytest.raises(BotLoadError) as raised:
        load_bot(spec)
    assert message in raised.value.message


def test_a_failure_names_the_users_line_rather_than_a_librarys(tmp_path):
    write(tmp_path / "bot.py", "import random\ndef choose(view):\n    return random.choice([])")
    with pytest.raises(IndexError) as raised:
        load_bot("bot.py:choose")(None)
    assert describe_failure(raised.value).endswith("(bot.py, line 3)")
