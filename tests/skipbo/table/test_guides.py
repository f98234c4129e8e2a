"""The docs' examples of a table, the environments and the look-ahead bot."""

import doctest
import json
import re
import subprocess

from testbed.processes import ROOT, SKIPBO


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_examples_of_a_table_are_what_happens():
    outcome = doctest.testfile(str(ROOT / "docs/table.md"), module_relative=False)
    assert (outcome.failed, outcome.attempted > 10) == (0, True)


def test_the_examples_of_the_environments_play_to_a_reward(capsys):
    exec("\n".join(examples("learning.md")), {})
    *agents, learner = capsys.readouterr().out.splitlines()
    assert sorted(line.split()[0] for line in agents) == ["player_0", "player_1", "player_2"]
    assert float(learner) in (-1, 0, 1)


def test_the_look_ahead_bot_beats_medium(tmp_path):
    [source] = [example for example in examples("bots.md") if "from_view" in example]
    (tmp_path / "ahead.py").write_text(source)
    # The first tenth of the run that the guide reports.
    words = "arena ahead.py:choose medium --games 40 --seed 1 --processes 1 --json"
    output = subprocess.check_output([*SKIPBO, *words.split()], cwd=tmp_path)
    [pairing] = json.loads(output)["pairings"]
    assert pairing["forfeits"] == [0, 0]
    assert pairing["win_rate"]["value"] > 0.5
    assert pairing["margin"]["value"] > 0
