import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from skipbo import Client
from skipbo.cli import main
from testbed.processes import free_port
from tests.skipbo.proxy import Proxy

SAMPLE = Path(__file__).parent / "samples" / "format-1.json"
"""Frozen: every later release must read it."""


@pytest.fixture
def record():
    return json.loads(SAMPLE.read_bytes())


@pytest.fixture
def client(service):
    with Client(service.url) as client:
        yield client


@pytest.fixture
def proxy(service):
    with Proxy(service.port) as proxy:
        yield proxy


@pytest.fixture
def skipbo(tmp_path, monkeypatch):
    """Runs a command in this process, in a folder and with saved keys of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("SKIPBO_SERVER", f"http://127.0.0.1:{free_port()}")
    for name in ("PLAYER_KEY", "OPERATOR_KEY", "REDIS_URL"):
        monkeypatch.delenv(f"SKIPBO_{name}", raising=False)

    def run(*arguments, **options):
        return CliRunner().invoke(main, map(str, arguments), catch_exceptions=False, **options)

    return run
