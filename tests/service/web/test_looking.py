import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from testbed.processes import wait_until
from tests.support.api import refusal


def hands(view):
    return [seat["hand"] is not None for seat in view["seats"]]


def test_a_seat_sees_its_own_hand_and_nobody_else_does(api):
    table = api.create()

    assert hands(table.view(0)) == [True, False]
    assert hands(table.view(1)) == [False, True]
    assert hands(table.view()) == [False, False]
    assert api.get(table.path, table.host_token).json == table.view() | {"metadata": {}}
    assert api.get(table.path).headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("route", ["", "/events"])
def test_a_strange_token_is_refused_rather_than_ignored(api, route):
    assert refusal(api.get(api.create().path + route, "nonsense")) == (401, "unauthorized")


@pytest.mark.parametrize("game_id", ["0" * 24, "short", "{a}:*", "é" * 24, "a" * 5000])
def test_an_unknown_game_is_not_found(api, game_id):
    assert refusal(api.get(f"/v1/games/{game_id}")) == (404, "not_found")


def test_each_version_replays_to_the_view_served_then(api, other_api):
    table = api.create(rules={"stock_size": 3}, seed=5)
    served = [[table.view(viewer) for viewer in (0, 1, None)]]
    while served[-1][0]["status"] == "playing":
        table.step()
        served.append([table.view(viewer) for viewer in (0, 1, None)])

    cold = table.through(other_api)
    for at, views in enumerate(served, start=1):
        assert [cold.view(at=at, seat=0), cold.view(1, at=at), cold.view(at=at)] == views


@pytest.mark.parametrize("at", [0, -1, 2, "x", 10**30])
def test_a_version_that_the_game_has_not_had_is_refused(api, at):
    response = api.get(api.create().path, at=at)

    assert (*refusal(response), *response.json["fields"]) == (422, "invalid_request", "at")


@pytest.mark.parametrize("route", ["", "/events"])
def test_another_seats_eyes_are_forbidden_until_the_end(api, route):
    table = api.create()
    path = table.path + route

    for token in (None, table.tokens[1], table.host_token):
        assert refusal(api.get(path, token, seat=0)) == (403, "forbidden")
    own = api.get(path, table.tokens[0], seat=0)
    assert own.json == api.get(path, table.tokens[0]).json
    table.resign(1)
    assert api.get(path, seat=0).json == api.get(path, table.tokens[0]).json
    assert refusal(api.get(path, seat=2)) == (422, "invalid_request")


def test_other_hands_stay_out_of_a_finished_games_view(api):
    table = api.create()
    table.resign(1)

    assert hands(table.view(1)) == [False, True]


def test_the_first_event_deals_and_shows_a_hand_only_to_its_seat(api):
    table = api.create(seed=987654321)

    [own], [other] = table.events(0), table.events(1)

    types = ["dealt", "stock_turned", "stock_turned", "turn_began", "drew"]
    assert [effect["type"] for effect in own["effects"]] == types
    assert sorted(own["effects"][-1]["cards"]) == sorted(table.view(0)["seats"][0]["hand"])
    assert other["effects"][-1] == {"type": "drew", "seat": 0, "count": 5, "cards": None}
    assert table.events() == [other]
    assert "987654321" not in str([own, table.view(0)])


def test_events_come_in_pages_without_gaps(api):
    table = api.create()
    for _ in range(4):
        table.end_turn()

    page = api.get(f"{table.path}/events", after=1, limit=2).json

    assert ([event["version"] for event in page["events"]], page["version"]) == ([2, 3], 5)
    assert [event["version"] for event in table.events()] == [1, 2, 3, 4, 5]
    assert table.events(after=5) == table.events(after=99) == []


def test_a_wait_ends_with_a_move_made_through_another_process(api, other_api):
    table = api.create()
    channel = api.backend.games.key(table.id)

    with ThreadPoolExecutor(3) as pool:
        waits = [pool.submit(table.events, after=1, wait=60) for _ in range(3)]
        wait_until(lambda: api.redis.pubsub_numsub(channel) == [(channel, 1)])
        table.through(other_api).end_turn()

        assert [len(wait.result(timeout=30)) for wait in waits] == [1, 1, 1]
    wait_until(lambda: not api.redis.pubsub_channels(channel))


def test_a_wait_outlasts_a_lost_subscription(api):
    table = api.create()

    with ThreadPoolExecutor(1) as pool:
        wait = pool.submit(table.events, after=1, wait=60)
        wait_until(lambda: api.redis.pubsub_channels(f"*{table.id}"))
        api.redis.client_kill_filter(_type="pubsub")
        table.end_turn()

        assert len(wait.result(timeout=30)) == 1


def test_a_wait_with_no_news_is_held_and_then_answers_empty(api):
    table = api.create()
    began = time.monotonic()

    assert table.events(after=1, wait=0.2) == []
    assert time.monotonic() - began >= 0.2


@pytest.mark.timeout(30)
def test_nobody_waits_on_a_game_that_is_over(api):
    table = api.create()
    table.resign(0)

    assert table.events(after=2, wait=60) == []
