"""Streams and clocks, with real processes."""

import json
from concurrent.futures import ThreadPoolExecutor

import redis

from testbed.processes import Service, wait_until
from tests.system.table import Table

STREAM = {"Accept": "text/event-stream"}


def streamed(service, table):
    with (
        service.client() as client,
        client.stream("GET", f"{table.path}/events", headers=table.headers | STREAM) as stream,
    ):
        lines = stream.iter_lines()
        return [json.loads(line[6:]) for line in lines if line.startswith("data: ")]


def test_streams_on_another_host_get_every_event_once_in_order(service, tmp_path):
    with (
        Service(tmp_path, "--redis-url", service.redis_url, "--web-processes", 2, workers=0) as far,
        service.client() as client,
        redis.Redis.from_url(service.redis_url) as store,
        ThreadPoolExecutor(6) as pool,
    ):
        table = Table(client)
        streams = [pool.submit(streamed, far, table) for _ in range(6)]
        wait_until(lambda: store.pubsub_channels(f"*{table.path[-24:]}"))

        table.play_to_the_end()

        assert [stream.result(timeout=60) for stream in streams] == [table.events()] * 6


def test_a_clock_survives_a_restart(tmp_path):
    body = {"seats": [{"name": "Ann"}, {"name": "Bo"}], "turn_seconds": 1}
    with Service(tmp_path, workers=0) as service, service.client() as client:
        path = client.post("/v1/games", json=body).headers["Location"]
        service.stop()

    with Service(tmp_path) as service, service.client() as client:
        first, *_ = client.get(f"{path}/events?after=1&wait=50").json()["events"]

    assert (first["seat"], first["stand_in"]) == (0, True)
