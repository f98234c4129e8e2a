"""Logs and metrics, with several processes behind them."""

import json
from contextlib import ExitStack

import pytest
from prometheus_client.parser import text_string_to_metric_families

from testbed.processes import Service, wait_until
from tests.system.table import Table


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    flags = ["--web-processes", 2, "--log-requests"]
    with Service(tmp_path_factory.mktemp("watched"), *flags, workers=2) as service:
        yield service


def metric(service, name, **labels):
    with service.client() as client:
        families = text_string_to_metric_families(client.get("/metrics").text)
    return sum(
        sample.value
        for family in families
        for sample in family.samples
        if sample.name == f"skipbo_{name}" and labels.items() <= sample.labels.items()
    )


def test_metrics_add_up_over_every_web_process_and_worker(watched):
    events = []
    for _ in range(4):
        with watched.client() as client:
            table = Table(client)
            table.play_to_the_end()
            events += table.events()
    own, bots = ([event for event in events if event.get("seat") == seat] for seat in (0, 1))
    turns = [e for event in events for e in event["effects"] if e["type"] == "turn_began"]

    wait_until(lambda: metric(watched, "moves_total", by="bot") == len(bots))
    wait_until(lambda: metric(watched, "moves_total", by="player") == len(own))
    wait_until(lambda: metric(watched, "request_seconds_count", route="make_move") == len(own))
    assert metric(watched, "requests_total", route="make_move", status="200") == len(own)
    wait_until(lambda: metric(watched, "bot_delay_seconds_count") == sum(t["seat"] for t in turns))
    assert metric(watched, "request_seconds_sum", route="make_move") > 0


def test_open_streams_are_counted_over_every_web_process(watched):
    with watched.client() as client, ExitStack() as streams:
        table = Table(client)
        for _ in range(6):
            accept = {"Accept": "text/event-stream"}
            streams.enter_context(client.stream("GET", f"{table.path}/events", headers=accept))
        wait_until(lambda: metric(watched, "streams") == 6)
        client.post(f"{table.path}/resign", headers=table.headers)
        wait_until(lambda: metric(watched, "streams") == 0)


def test_a_log_line_is_json_with_the_requests_id_and_no_secret(watched):
    with watched.client() as client:
        body = {"seats": [{"name": 'Ann"}'}, {"bot": "easy"}], "seed": 987654321}
        created = client.post("/v1/games", json=body, headers={"Idempotency-Key": "k" * 16}).json()
        path, token = f"/v1/games/{created['id']}", created["tokens"][0]
        mine = {"Authorization": f"Bearer {token}"}
        ticket = client.post(f"{path}/tickets", headers=mine).json()["ticket"]
        given = client.get(f"{path}/events?ticket={ticket}", headers={"X-Request-ID": "mine-1"})
        made = client.get(f"/{token}", headers={"X-Request-ID": 'not "usable"'})

    lines = [json.loads(line) for line in watched.output.splitlines() if line.startswith("{")]
    by_id = {line.get("request_id"): (line.get("route"), line.get("status")) for line in lines}
    assert by_id[given.headers["X-Request-ID"]] == by_id["mine-1"] == ("get_events", 200)
    assert by_id[made.headers["X-Request-ID"]] == ("other", 404)
    secrets = [token, ticket, created["host_token"], "987654321", "k" * 16, "usable"]
    assert [secret for secret in secrets if secret in watched.output] == []
