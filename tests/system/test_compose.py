"""docker-compose.yml without a Docker engine: Compose reads it, and its commands are run."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from skipbo.errors import CommandError
from skipbo.server import conda
from testbed.processes import ROOT, Process, free_port, lacking, wait_until
from tests.system.table import Table

COMPOSE_VERSION = "5.5.1"
SYSTEM_REDIS = Path("/usr/bin/redis-server")


@pytest.fixture(scope="module")
def services():
    """The services as Compose understands them, once it has validated the file."""
    try:
        prefix = conda.fetch("docker-compose", COMPOSE_VERSION)
    except CommandError as error:
        lacking(f"docker-compose ({error})")
    compose = next(path for path in prefix.rglob("docker-compose") if path.is_file())
    command = [compose, "--file", ROOT / "docker-compose.yml", "config", "--format", "json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


class Container(Process):
    """A service's command, environment and health check, moved to free ports on loopback."""

    def __init__(self, service, moves, cwd):
        def local(text):
            return re.sub("|".join(map(re.escape, moves)), lambda found: moves[found[0]], text)

        env = {name: local(value) for name, value in service.get("environment", {}).items()}
        env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), str(SYSTEM_REDIS.parent)])
        super().__init__(map(local, service["command"]), env=env, cwd=cwd)
        form, *check = service["healthcheck"]["test"]
        assert form == "CMD"
        self.check = [local(word) for word in check]

    def is_ready(self):
        return subprocess.run(self.check, env=self.env, capture_output=True).returncode == 0


def test_only_the_api_is_published_and_the_games_are_on_a_volume(services):
    assert [name for name in services if "ports" in services[name]] == ["api"]
    (volume,) = services["redis"]["volumes"]
    assert (volume["type"], volume["target"]) == ("volume", "/data")


def test_nothing_runs_as_root(services):
    assert services["redis"]["user"] == "redis"
    last_stage = (ROOT / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    assert re.search(r"^USER [1-9]\d*$", last_stage, re.MULTILINE)


def test_its_commands_play_a_game_and_its_health_checks_tell_the_truth(services, tmp_path):
    if not SYSTEM_REDIS.exists():
        lacking("Debian's redis-server")
    moves = {"//redis:": "//127.0.0.1:", "0.0.0.0": "127.0.0.1"}
    moves |= {"6379": str(free_port()), "8000": str(free_port())}
    redis, api, worker, second_worker = (
        Container(services[name], moves, tmp_path) for name in ("redis", "api", "worker", "worker")
    )
    redis.command += ["--bind", "127.0.0.1"]

    with ExitStack() as stack:
        for container in (redis, api, worker):
            assert not container.is_ready()
            stack.enter_context(container)
        stack.enter_context(second_worker)
        url = f"http://127.0.0.1:{moves['8000']}"
        client = stack.enter_context(httpx.Client(base_url=url, timeout=60, trust_env=False))
        table = Table(client)
        end = table.play_to_the_end()

        redis.kill()
        assert not any(container.is_ready() for container in (redis, api, worker))
        redis.start()

        wait_until(lambda: api.is_ready() and worker.is_ready())
        assert table.get() == end
