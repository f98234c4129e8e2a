"""The operator's list of every game, with those that were stored before it had an index."""

import threading

import pytest

from service.audit.audit import Audit
from service.connections.keys import index_key, key_of
from service.store.backfill import Backfill
from testbed.processes import wait_until
from tests.service.store.test_frozen_streams import SAMPLES, thaw
from tests.support.api import Api, refusal
from workers.sweeper import keep_sweeping

KEY = "the-key-of-the-operator"
WAITING = [{"name": "Ann"}, {"open": True}]


@pytest.fixture
def keyed(api):
    settings = api.backend.settings
    with Api(settings.redis_url, queue_url=settings.queue_url, operator_keys=(KEY,)) as keyed:
        yield keyed


def ask(keyed, **query):
    return keyed.get("/v1/games", KEY, scope="all", **query)


def listed(keyed, **query):
    return [game["id"] for game in ask(keyed, **query).json["games"]]


def as_the_first_release_left_it(api):
    for key in list(api.redis.scan_iter("*:index:all:*")):
        api.redis.delete(key)


def old_games(api, clock, count):
    """Newest first."""
    tables = []
    for _ in range(count):
        tables.insert(0, api.create(WAITING, metadata={"channel": "42"}))
        clock.advance(1)
    as_the_first_release_left_it(api)
    return tables


def findings(api):
    return [str(finding) for finding in Audit(api.backend).findings()]


def test_only_an_operator_may_ask(api, keyed):
    host = api.create().host_token

    for server, token in ((api, None), (api, host), (keyed, None), (keyed, host)):
        response = server.get("/v1/games", token, scope="all")
        assert refusal(response) == (401, "operator_key_required")


def test_every_game_is_listed_by_its_status_newest_first_in_pages(api, keyed, clock):
    waiting = api.create(WAITING, metadata={"channel": "42"})
    clock.advance(1)
    playing = api.create(public=True)
    clock.advance(1)
    finished = api.create()
    finished.resign(0)
    gone = api.create()
    api.delete(gone.path, gone.host_token)

    first = ask(keyed, limit=2).json
    second = ask(keyed, limit=2, cursor=first["next_cursor"]).json

    assert [game["id"] for game in first["games"]] == [finished.id, playing.id]
    assert second == {"games": [keyed.get(waiting.path, KEY).json], "next_cursor": None}
    assert second["games"][0]["metadata"] == {"channel": "42"}
    assert listed(keyed, status="finished") == [finished.id]
    assert [game["id"] for game in keyed.get("/v1/games", KEY).json["games"]] == [playing.id]


def test_the_frozen_games_are_listed(api, keyed):
    for sample in SAMPLES:
        thaw(api, sample)
    list(Audit(api.backend, rebuild=True).findings())
    as_the_first_release_left_it(api)
    before = findings(api)

    assert sorted(listed(keyed, limit=100)) == sorted(set(api.backend.games.ids())) != []
    assert findings(api) == before == []


def test_no_list_is_given_until_it_is_whole(api, keyed, clock, monkeypatch):
    monkeypatch.setattr("service.app.games.lists.BACKFILLS_A_REQUEST", 2)
    tables = old_games(api, clock, 5)

    for left in (3, 1):
        response = ask(keyed)
        assert refusal(response) == (503, "store_unavailable")
        assert response.headers["Retry-After"] == "1"
        assert f"{left} to go" in response.json["detail"]
        assert findings(api) == []

    assert listed(keyed) == [table.id for table in tables]


def test_a_sweeper_enters_them_unasked(api, clock):
    old_games(api, clock, 3)
    stopping = threading.Event()
    sweeper = threading.Thread(target=keep_sweeping, args=(api.backend, stopping))

    sweeper.start()
    try:
        wait_until(lambda: api.backend.backfill.advance(0) == 0)
    finally:
        stopping.set()
        sweeper.join()

    assert sum(map(api.redis.zcard, api.redis.scan_iter("*:index:all:waiting"))) == 3


def test_damaged_and_vanished_games_hold_nothing_up(api, keyed, clock):
    whole, damaged, vanished = old_games(api, clock, 3)
    api.redis.xadd(key_of("game", damaged.id), {"what": "junk"}, id="2-1")
    api.redis.delete(key_of("game", vanished.id))
    api.redis.zadd(index_key("activity", "a"), {"junk": 1})

    assert listed(keyed) == [whole.id]
    [finding] = findings(api)
    assert damaged.id in finding
    assert api.redis.zscore(index_key("activity", damaged.id[0]), damaged.id)


def test_what_an_older_process_left_behind_hides_no_game(api, keyed, clock):
    [table] = old_games(api, clock, 1)
    shard = table.id[0]
    api.redis.zadd(index_key("all:playing", shard), {shard * 24: 1, shard + "0" * 22 + "1": 2})

    assert listed(keyed) == [table.id]
    api.redis.zadd(index_key("all:finished", shard), {table.id: 1})
    assert listed(keyed) == [table.id]
    assert findings(api) == []


def test_a_game_that_moves_on_meanwhile_is_entered_as_it_then_is(api, clock, monkeypatch):
    [table] = old_games(api, clock, 1)
    places = Backfill._places

    def overtaken(*arguments):
        found = places(*arguments)
        table.join("Bo")
        return found

    monkeypatch.setattr(Backfill, "_places", overtaken)

    assert api.backend.backfill.advance(1) == 0
    assert [key.rpartition(":")[2] for key in api.redis.scan_iter("*:index:all:*")] == ["playing"]
