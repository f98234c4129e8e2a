import json
import re
import subprocess

from testbed.processes import ROOT, clean_environment


def test_the_curl_example_plays_a_turn_and_replays_it(service):
    example = re.search(r"```bash\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    script = example.replace("http://127.0.0.1:8000", service.url)

    output = subprocess.check_output(
        ["bash", "-e", "-c", script], env=clean_environment({"no_proxy": "127.0.0.1"}), text=True
    )

    dealt, played, discarded, answer, replayed = map(json.loads, output.splitlines())
    assert played["building"][0]["cards"] == ["1"]
    assert discarded["turn"] == answer["events"][0]["seat"] == 1
    assert replayed == dealt
