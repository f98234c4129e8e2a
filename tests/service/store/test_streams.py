from dataclasses import replace

import pytest
from redis.exceptions import OutOfMemoryError

from domain.commands import Resign
from domain.evolve import replay
from service.errors import NotFoundError, UnreadableStreamError
from service.store import streams
from service.store.games import GAMES
from service.store.streams import Streams
from tests.support.games import next_event, played_game
from tests.support.topologies import out_of_memory

ID = "ab" * 12


@pytest.fixture(scope="module")
def events():
    return played_game(game_id=ID, stock_size=5)


@pytest.fixture
def redis(api):
    return api.backend.redis


@pytest.fixture
def store(redis):
    return Streams(redis, GAMES)


@pytest.fixture
def other_store(redis):
    return Streams(redis, GAMES)


def append_next(store, events):
    return store.update(ID, lambda game: [events[game.version]])


def test_a_stream_reads_back_as_it_was_written(store, other_store, events):
    store.create(ID, events)

    assert other_store.events(ID) == events
    assert other_store.events(ID, after=3, until=5) == events[3:5]
    assert other_store.load(ID) == replay(events)
    assert other_store.load_at(ID, 7) == replay(events[:7])


def test_an_old_version_is_replayed_in_pages(store, events, monkeypatch):
    monkeypatch.setattr(streams, "_PAGE", 3)
    store.create(ID, events)

    assert [store.load_at(ID, at) for at in (3, 7)] == [replay(events[:3]), replay(events[:7])]


def test_a_buried_id_cannot_be_used_again(store, events):
    store.create(ID, events[:1])
    assert not store.bury(ID)
    store.delete(ID)
    assert store.bury(ID)

    with pytest.raises(NotFoundError):
        store.create(ID, events[:1])


def test_a_stream_is_created_once(store, other_store, events):
    store.create(ID, events[:3])

    assert other_store.create(ID, played_game(game_id=ID, seed=9)[:1]) == replay(events[:1])
    assert store.events(ID) == events[:3]


def test_an_append_on_a_current_cache_is_one_round_trip(store, redis, events, monkeypatch):
    store.create(ID, events[:1])
    sent, execute = [], redis.execute_command
    monkeypatch.setattr(redis, "execute_command", lambda *a: sent.append(a[0]) or execute(*a))

    append_next(store, events)

    assert sent == ["EVALSHA"]


def test_a_stale_cache_catches_up_and_decides_again(store, other_store, events):
    store.create(ID, events[:1])
    append_next(other_store, events)
    append_next(other_store, events)

    assert append_next(store, events) == replay(events[:4])
    assert store.events(ID) == events[:4]


def test_a_call_that_redis_py_repeats_is_stored_once(store, redis, events, monkeypatch):
    store.create(ID, events[:1])
    execute = redis.execute_command
    monkeypatch.setattr(redis, "execute_command", lambda *a: [execute(*a), execute(*a)][1])

    assert append_next(store, events) == replay(events[:2])
    monkeypatch.undo()
    assert store.events(ID) == events[:2]


@pytest.mark.parametrize("length", [2, 4, 6])
def test_a_cache_of_a_history_that_is_gone_is_dropped(store, other_store, redis, events, length):
    store.create(ID, events[:4])
    restored = [replace(event, at=event.at + 1) for event in played_game(game_id=ID, seed=9)]
    redis.delete(store.key(ID))
    other_store.create(ID, restored[:length])

    game = store.update(ID, lambda game: [next_event(game, Resign(0))])

    assert game == replay(other_store.events(ID))
    assert (game.version, game.setup.seed) == (length + 1, 9)


def test_a_deleted_stream_is_not_brought_back_from_the_cache(store, redis, events):
    store.create(ID, events[:2])
    redis.delete(store.key(ID))

    with pytest.raises(NotFoundError):
        append_next(store, events)
    assert not redis.exists(store.key(ID))


def test_the_cache_is_bounded(store, events, monkeypatch):
    monkeypatch.setattr(streams, "CACHE_SIZE", 3)

    for number in range(10):
        store.create(f"{number:024x}", events[:1])

    assert len(store._cache) == 3
    assert store.load("0" * 24) == replay(events[:1])


def test_a_game_and_its_indexes_share_a_hash_tag(store, redis, events):
    store.create(ID, events[:1])

    assert sorted(redis.scan_iter("*{a}*")) == [
        f"skipbo:{{a}}:game:{ID}",
        "skipbo:{a}:index:activity",
        "skipbo:{a}:index:due",
    ]


def test_a_full_redis_stores_no_part_of_an_append(api, store, servers, events):
    store.create(ID, events[:1])
    before = api.stored()

    with out_of_memory(*servers), pytest.raises(OutOfMemoryError):
        append_next(store, events)

    assert api.stored() == before
    assert store.load(ID).version == 1


@pytest.mark.parametrize(
    ("entry_id", "changes"),
    [
        ("2-1", {"format": "2"}),
        ("2-1", {"type": "teleported"}),
        ("2-1", {"effects": "shuffled_twice"}),
        ("2-1", {"data": "9"}),
        ("3-1", {}),
    ],
)
def test_an_entry_that_cannot_be_read_is_never_skipped(store, redis, events, entry_id, changes):
    store.create(ID, events[:1])
    fields = {"format": "1", "type": "resigned", "data": "0", "effects": ""}
    redis.xadd(store.key(ID), fields | changes, id=entry_id)

    with pytest.raises(UnreadableStreamError, match=ID):
        store.load(ID)
