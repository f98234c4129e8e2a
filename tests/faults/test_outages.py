"""A Redis that cannot take a move gets the client a 503, and the move is stored whole or not."""

import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random

import pytest
import redis

from service.audit.audit import Audit
from service.connections import clients
from testbed.processes import SKIPBO, Process, RedisServer, Service, lacking, wait_until
from testbed.receiver import Receiver
from tests.support.api import Api, refusal
from tests.support.topologies import out_of_memory
from tests.system.table import Table, health

UNAVAILABLE = (503, "store_unavailable")


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path) as running:
        yield running


@pytest.fixture
def api(server, monkeypatch):
    monkeypatch.setattr(clients, "TIMEOUT_SECONDS", 1.5)
    with Api(server.url) as api:
        yield api


@pytest.fixture
def discard(api):
    """Sends one and the same move, which would also put the game in the due index."""
    table = api.create([{"name": "Ann"}, {"bot": "greedy"}], public=True)
    move = table.view(0)["legal_moves"][-1]
    yield lambda: table.move(0, move, 1)
    assert table.move(0, move, 1).json["version"] == table.view()["version"] == 2
    assert list(Audit(api.backend).findings()) == []


def test_down(api, server, discard):
    server.kill()

    assert refusal(discard()) == refusal(api.get("/healthz")) == UNAVAILABLE

    server.start()


def test_paused(server, discard):
    server.popen.send_signal(signal.SIGSTOP)
    try:
        assert refusal(discard()) == UNAVAILABLE
    finally:
        server.popen.send_signal(signal.SIGCONT)


@contextmanager
def loading(server):
    """Redis starts again, and takes a minute over its files unless the block ends first."""
    with redis.Redis.from_url(server.url) as client:
        client.mset({f"ballast:{number}": Random(number).randbytes(1024) for number in range(6000)})
        client.bgrewriteaof()
        wait_until(lambda: not client.info("persistence")["aof_rewrite_in_progress"])
    server.kill()
    slowly = ["--key-load-delay", "10000", "--loading-process-events-interval-bytes", "1024"]
    server.command += slowly
    server.spawn()
    wait_until(lambda: is_loading(server.url))
    yield
    server.kill()
    del server.command[-len(slowly) :]
    server.start()


def is_loading(url):
    try:
        with redis.Redis.from_url(url) as client:
            return client.info("persistence")["loading"]
    except redis.ConnectionError as error:
        return isinstance(error, redis.BusyLoadingError)


def test_loading(server, discard, caplog):
    with loading(server):
        assert refusal(discard()) == UNAVAILABLE
        assert "BusyLoadingError" in caplog.text


@pytest.mark.parametrize("command", ["worker", "serve --port 0 --workers 1"])
def test_a_start_with_webhooks_waits_for_a_redis_that_is_loading(api, server, command):
    api.create()
    words = [*SKIPBO, *command.split(), "--redis-url", server.url]
    with Receiver() as receiver, ExitStack() as stack:
        with loading(server):
            program = stack.enter_context(Process(words, env=receiver.environment))
            wait_until(lambda: "loading the dataset" in program.output)

        wait_until(api.backend.checkpoints.has_sender)
        new = api.create()

        wait_until(lambda: receiver.taken)
        assert {item["game_id"] for item in receiver.taken} == {new.id}
    assert "Traceback" not in program.output


def test_out_of_memory(api, server, discard):
    before = api.stored()

    with out_of_memory(server.url):
        assert refusal(discard()) == UNAVAILABLE
        assert api.get("/v1/games").json["games"]
        # So clocks wait, as they do whenever nobody can move.
        wait_until(lambda: api.backend.web_presence.since() is None)

    assert api.stored() == before


def on_a_small_disk(folder):
    """Runs a command with a one-megabyte file system at the folder, which only it can see."""
    mount = 'mount -t tmpfs -o size=1m small "$0" && exec "$@"'
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, str(folder)]
    if sys.platform != "linux" or subprocess.run([*prefix, "true"]).returncode:
        lacking("a mount namespace")
    return prefix


def test_a_full_disk_refuses_moves_until_there_is_space_again(tmp_path):
    files = tmp_path / "redis"
    files.mkdir()
    with (
        Service(tmp_path, workers=0, program=[*on_a_small_disk(files), *SKIPBO]) as service,
        service.client() as client,
    ):
        table = Table(client, [{"name": "Ann"}, {"name": "Bo"}])
        ballast = Path(f"/proc/{service.popen.pid}/root{files}/ballast")
        with pytest.raises(OSError, match="No space"):
            ballast.write_bytes(bytes(2**20))
        # The last page of Redis's file still has room, so use that up.
        with redis.Redis.from_url(service.redis_url) as store, pytest.raises(redis.ConnectionError):
            store.set("ballast", bytes(2**17))
        assert "AOF write error" in (tmp_path / "redis.log").read_text()

        def refused_game():
            reply = client.post("/v1/games", json={"seats": [{"name": "A"}, {"name": "B"}]})
            assert reply.status_code in (201, 503)
            return made.append(reply.json()["id"]) if reply.is_success else reply.json()

        made = []
        wait_until(lambda: health(client) == 200)
        assert wait_until(refused_game)["code"] == "store_unavailable"

        ballast.unlink()

        wait_until(lambda: health(client) == 200)
        assert table.move(table.get())["version"] == 2
        assert all(client.get(f"/v1/games/{id}").is_success for id in made)
        with Api(service.redis_url) as api:
            audit = Audit(api.backend)
            assert list(audit.findings()) == []
            assert audit.streams_checked == 1 + len(made)
