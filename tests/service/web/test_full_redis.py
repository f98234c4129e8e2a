"""While Redis is out of memory, whatever only reads goes on."""

from contextlib import closing

import pytest

from tests.support.api import TWO_PEOPLE, Api, Table, refusal
from tests.support.topologies import out_of_memory

KEY = "an-operators-key"
STREAM = {"Accept": "text/event-stream"}
LIMITED = (429, "rate_limited")


@pytest.fixture
def table(api, redis_url):
    """A game in a full Redis, on a server that limits even this machine."""
    with Api(redis_url, operator_keys=(KEY,), max_streams=1, rate_limit=100) as limited:
        table = Table(limited, limited.post("/v1/games", {"seats": TWO_PEOPLE}, KEY).json)
        with out_of_memory(redis_url):
            assert refusal(table.resign(0)) == (503, "store_unavailable")
            yield table


@pytest.mark.parametrize(("path", "token"), [("/v1/games/{id}/events", None), ("/v1/feed", KEY)])
def test_streams_and_long_polls_work(table, path, token):
    path = path.format(id=table.id)
    after = table.api.get(path, token).json.get("cursor", 1)

    assert table.api.get(path, token, after=after, wait=0.05).status_code == 200
    with closing(table.api.get(path, token, STREAM)) as stream:
        frames = stream.iter_encoded()
        assert b'"created"' in next(frames) + next(frames)


def test_streams_are_still_counted(clock, table):
    path = f"{table.path}/events"

    with closing(table.api.get(path, headers=STREAM)):
        for seconds in (50, 50):
            clock.advance(seconds)
            table.api.backend.leases.renew()
        assert refusal(table.api.get(path, wait=0.01)) == LIMITED
    assert table.api.get(path, wait=0.01).status_code == 200


def test_the_metrics_go_on_counting(table):
    with closing(table.api.get(f"{table.path}/events", headers=STREAM)):
        metrics = table.api.get("/metrics", KEY).text

    assert 'skipbo_requests_total{route="resign",status="503"} 1' in metrics
    assert "skipbo_streams 1" in metrics
