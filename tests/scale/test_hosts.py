"""Hosts that share nothing but Redis, behind a balancer that is never sticky."""

import socket
from itertools import cycle

import httpx
import pytest

from testbed.processes import SKIPBO, Process, Service, lacking
from tests.scale.playing import following
from tests.support.topologies import Node
from tests.system.table import Table


class Host(Service):
    def __init__(self, address, folder, env):
        try:
            socket.create_server((address, 0)).close()
        except OSError:
            lacking(f"the loopback address {address}")
        super().__init__(folder / address, "--host", address, workers=0, env=env)
        self.address, self.url = address, f"http://{address}:{self.port}"


class RoundRobin(httpx.HTTPTransport):
    def __init__(self, hosts):
        super().__init__()
        self._hosts = cycle(hosts)

    def handle_request(self, request):
        host = next(self._hosts)
        request.url = request.url.copy_with(host=host.address, port=host.port)
        return super().handle_request(request)


@pytest.fixture
def env(tmp_path):
    with Node(tmp_path) as node:
        yield {"SKIPBO_REDIS_URL": node.url}


def test_each_request_of_a_game_can_go_to_another_host(env, tmp_path):
    with (
        Process([*SKIPBO, "worker"], env=env) as first_worker,
        Process([*SKIPBO, "worker"], env=env),
        Host("127.0.0.2", tmp_path, env) as one,
        Host("127.0.0.3", tmp_path, env) as other,
        httpx.Client(base_url=one.url, transport=RoundRobin([one, other]), timeout=60) as client,
    ):
        table = Table(client)
        with following(other, table) as streamed:
            view = table.wait_for_turn()
            assert table.move(view) == table.move(view)
            table.play_turn()

            first_worker.kill()

            end = table.play_to_the_end()
            assert streamed.result(60) == list(range(1, end["version"] + 1))
