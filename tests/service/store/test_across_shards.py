"""What reaches into every shard, and so, on a cluster, into every node."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from service.clock import now
from service.connections.keys import SHARDS
from service.store import subscriptions
from service.store.projections.due import LOST_AFTER_MS
from testbed.games import new_game
from testbed.processes import wait_until
from testbed.streams import store_events
from tests.support.api import TWO_PEOPLE

IDS = [shard * 24 for shard in SHARDS]


def on_each(servers, *command):
    for url in servers:
        with redis.Redis.from_url(url) as client:
            client.execute_command(*command)


def test_a_list_pages_through_every_shard(api):
    made = {api.create(public=True).id for _ in range(30)}

    first = api.get("/v1/games", limit=20).json
    rest = api.get("/v1/games", cursor=first["next_cursor"]).json

    assert sorted(game["id"] for game in first["games"] + rest["games"]) == sorted(made)


def test_overdue_games_are_claimed_from_every_shard_once(api):
    for id in IDS:
        store_events(api.redis, id, [new_game(game_id=id)])

    assert api.backend.due.claim(now()) == IDS
    assert api.backend.due.claim(now() - LOST_AFTER_MS) == []


def test_an_append_to_any_shard_wakes_its_waiter(api):
    games = api.backend.games

    def wait_for(id):
        return api.backend.subscriptions.poll([games.key(id)], lambda: games.find(id), bool, 600)

    with ThreadPoolExecutor(len(IDS)) as pool:
        woken = pool.map(wait_for, IDS)
        wait_until(lambda: len(api.backend.subscriptions._subscribed) == len(IDS))
        for id in IDS:
            store_events(api.redis, id, [new_game(game_id=id)])

        assert [game.setup.id for game in woken] == IDS


@pytest.mark.parametrize("is_subscribed", [False, True])
def test_a_poll_finds_news_that_came_before_it_could_hear(api, is_subscribed):
    table, games, shared = api.create(), api.backend.games, api.backend.subscriptions
    channel, versions = games.key(table.id), []

    def read():
        versions.append(games.load(table.id).version)
        if len(versions) == 1:
            table.step()
        return versions[-1]

    with shared.watch(channel if is_subscribed else "another") as bell:
        assert bell.wait(60)
        found = shared.poll([channel], read, lambda seen: seen > versions[0], 600)

    assert found == versions[0] + 1


def test_a_waiter_is_woken_after_its_subscription_is_cut(api, servers):
    table = api.create()
    with api.backend.subscriptions.watch(api.backend.games.key(table.id)) as bell:
        assert bell.wait(60)
        bell.clear()

        on_each(servers, "CLIENT", "KILL", "TYPE", "pubsub")

        assert bell.wait(60)
        bell.clear()
        table.step()
        assert bell.wait(60)


@pytest.mark.parametrize("topology", ["cluster"], indirect=True)
def test_a_wakeup_lost_between_nodes_is_made_up_for(api, monkeypatch):
    monkeypatch.setattr(subscriptions, "_CLUSTER_RECHECK_SECONDS", 0.1)
    with api.backend.subscriptions.watch("never published") as bell:
        for _ in range(3):
            assert bell.wait(60)
            bell.clear()


def test_scripts_that_redis_has_forgotten_are_sent_again(api, servers):
    table = api.create()

    on_each(servers, "SCRIPT", "FLUSH")

    assert table.step()["version"] == 2


def test_an_idempotency_key_gives_one_game(api):
    answers = [api.post("/v1/games", {"seats": TWO_PEOPLE}, key="k" * 16).json for _ in range(2)]

    assert answers[0] == answers[1]
    assert len(list(api.redis.scan_iter("*:game:*"))) == 1
