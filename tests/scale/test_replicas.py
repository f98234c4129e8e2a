"""What a failover loses, with and without --wait-for-replicas."""

import pytest

from service.connections import replicas
from service.connections.replicas import Replicas, UnconfirmedError
from testbed.faults.proxy import Proxy
from testbed.processes import wait_until
from tests.support.api import TWO_PEOPLE, Api, refusal
from tests.support.topologies import PASSWORD, Node, cut_off, replica_of


@pytest.fixture
def master(tmp_path):
    with Node(tmp_path) as node:
        yield node


@pytest.fixture
def replica(tmp_path, master):
    with replica_of(master, tmp_path) as node:
        wait_until(master.is_followed)
        yield node


@pytest.fixture
def name(master):
    """Stands for a host name that follows the master, as a hosted Redis has."""
    with Proxy(master.port) as proxy:
        proxy.url = f"redis://:{PASSWORD}@127.0.0.1:{proxy.port}"
        yield proxy


@pytest.fixture
def careful(name, replica):
    with Api(name.url, wait_for_replicas=1) as api:
        yield api


@pytest.fixture
def impatient(monkeypatch):
    return lambda: monkeypatch.setattr(replicas, "WAIT_MS", 50)


def promote(replica, name):
    replica.ask("REPLICAOF", "NO", "ONE")
    name.upstream = replica.port


def test_by_default_a_failover_loses_the_moves_that_no_replica_had(master, replica, name):
    with Api(name.url) as api:
        table = api.create()
        kept = table.step()
        wait_until(master.is_followed)
        with cut_off(replica, master):
            table.step()
            master.kill()

        promote(replica, name)

        assert table.view(0) == kept
        assert table.step()["version"] == kept["version"] + 1


def test_waiting_for_a_replica_loses_no_answered_move(careful, master, replica, name, impatient):
    table = careful.create()
    answered = table.step()
    view = table.view(table.view()["turn"])
    request = view["you"], view["legal_moves"][0], view["version"]
    impatient()
    with cut_off(replica, master):
        assert refusal(table.move(*request)) == (503, "store_unavailable")
        master.kill()

    promote(replica, name)

    assert table.view(0) == answered


def test_a_retry_is_refused_until_a_replica_has_the_move(
    careful, master, replica, impatient, monkeypatch
):
    table = careful.create()
    move = table.view(0)["legal_moves"][0]
    impatient()
    with cut_off(replica, master), Api(master.url, wait_for_replicas=1) as other:
        for api in (careful, careful, other):
            assert refusal(table.through(api).move(0, move, 1)) == (503, "store_unavailable")
        assert table.view()["version"] == 2
    monkeypatch.undo()
    wait_until(master.is_followed)

    assert table.move(0, move, 1).json["version"] == 2
    assert replica.ask("XLEN", careful.backend.games.key(table.id)) == 2


def test_a_new_game_and_its_retry_wait_too(careful, master, replica, impatient):
    impatient()
    with cut_off(replica, master):
        for _ in range(2):
            answer = careful.post("/v1/games", {"seats": TWO_PEOPLE}, key="k" * 16)
            assert refusal(answer) == (503, "store_unavailable")


def test_a_new_master_does_not_confirm_an_entry_that_it_lacks(careful):
    key = careful.backend.games.key(careful.create().id)

    with pytest.raises(UnconfirmedError):
        Replicas(careful.redis, 1).confirm(key, "2-1")


def test_connections_to_a_demoted_master_are_replaced(master, replica, name):
    with Api(name.url) as api:
        table = api.create()
        wait_until(master.is_followed)

        promote(replica, name)
        master.ask("REPLICAOF", "127.0.0.1", replica.port)

        assert table.step()["version"] == 2
        assert replica.ask("XLEN", api.backend.games.key(table.id)) == 2
