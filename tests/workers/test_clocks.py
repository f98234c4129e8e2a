import pytest

from domain.game.views import timestamp
from tests.support.api import refusal
from workers.sweeper import sweep
from workers.turns import advance_game


@pytest.fixture
def api_up_since(api, clock, monkeypatch):
    """Sets when the API last came up; None is an outage. It starts as long ago."""

    def api_up_since(moment):
        monkeypatch.setattr(api.backend.web_presence, "since", lambda: moment)

    api_up_since(0)
    return api_up_since


@pytest.fixture
def wait(api, clock, api_up_since):
    def wait(seconds):
        clock.advance(seconds)
        sweep(api.backend)
        api.work()

    return wait


@pytest.fixture
def table(api, clock):
    return api.create(turn_seconds=30, seed=42)


def seconds_left(table, clock):
    return (table.api.backend.games.load(table.id).turn.deadline - clock.ms) / 1000


def miss_turns(table, wait, count):
    for _ in range(count):
        wait(30)
        table.end_turn()


def test_each_turn_of_a_person_has_one_deadline_and_a_bots_has_none(api, clock):
    table = api.create([{"name": "Ann"}, {"bot": "easy"}], turn_seconds=1.5, seed=42)
    deadline = timestamp(clock.ms + 1500)
    clock.advance(1)

    assert table.move(0, "s-b0").json["deadline"] == deadline
    assert table.events()[0]["effects"][-2] == {
        "type": "turn_began",
        "seat": 0,
        "deadline": deadline,
    }
    assert table.end_turn()["deadline"] is None


def test_at_the_deadline_a_stand_in_plays_out_that_one_turn(table, wait, clock):
    wait(29.999)
    assert table.view()["version"] == 1

    wait(0.001)

    moves = table.events(after=1)
    assert len(moves) > 1
    assert {(event["seat"], event["stand_in"]) for event in moves} == {(0, True)}
    assert (table.view()["turn"], seconds_left(table, clock)) == (1, 30)
    table.end_turn()
    assert table.events()[-1]["stand_in"] is False


def test_a_late_move_is_refused_even_if_the_stand_in_chose_the_same(table, wait):
    wait(30)

    late = table.move(0, table.events()[1]["move"], version=1)

    assert refusal(late) == (409, "version_conflict")


def test_a_timer_from_an_earlier_turn_does_nothing(api, table, clock, api_up_since):
    clock.advance(29)
    version = table.end_turn()["version"]
    clock.advance(2)

    advance_game(api.backend, table.id)

    assert table.view()["version"] == version


def test_a_seat_that_keeps_missing_turns_stops_holding_the_table_up(table, wait, clock):
    miss_turns(table, wait, 1)
    assert (table.view()["seats"][0]["away"], seconds_left(table, clock)) == (False, 30)

    miss_turns(table, wait, 1)

    assert (table.view()["seats"][0]["away"], seconds_left(table, clock)) == (True, 5)
    wait(5)
    assert table.view()["turn"] == 1


def test_a_move_brings_a_seat_back(table, wait, clock):
    miss_turns(table, wait, 2)

    table.end_turn()
    table.end_turn()

    assert (table.view()["seats"][0]["away"], seconds_left(table, clock)) == (False, 30)


def test_coming_back_in_turn_restarts_the_clock_but_only_once(table, wait, clock):
    miss_turns(table, wait, 2)

    view = table.post("return", token=table.tokens[0]).json
    wait(10)

    assert table.post("return", token=table.tokens[0]).json == view
    assert (view["seats"][0]["away"], seconds_left(table, clock)) == (False, 20)
    assert table.events()[-1]["effects"] == [
        {"type": "clock_reset", "seat": 0, "deadline": view["deadline"]}
    ]
    wait(20)
    assert table.view()["turn"] == 1


def test_coming_back_out_of_turn_leaves_the_others_clock_alone(table, wait, clock):
    miss_turns(table, wait, 1)
    wait(30)
    wait(10)

    assert not table.post("return", token=table.tokens[0]).json["seats"][0]["away"]
    assert seconds_left(table, clock) == 20


def test_an_outage_of_the_api_costs_no_turn(table, wait, clock, api_up_since):
    api_up_since(None)
    for _ in range(5):
        wait(600)
    api_up_since(clock.ms)
    wait(29)
    assert table.view()["version"] == 1

    wait(3)

    assert table.view()["turn"] == 1


def test_an_outage_of_the_workers_costs_one_turn_at_most(table, wait, clock):
    wait(3600)

    assert (table.view()["turn"], seconds_left(table, clock)) == (1, 30)


def test_an_abandoned_game_plays_itself_out_and_its_record_says_how(api, wait):
    table = api.create(turn_seconds=1, rules={"stock_size": 2}, seed=1)

    while table.view()["status"] == "playing":
        wait(1)

    record = table.record()
    assert record["stand_ins"] == list(range(len(record["moves"])))
    copy = api.post("/v1/records", record).json["id"]
    assert api.get(f"/v1/games/{copy}/record").json == record


@pytest.mark.parametrize("seconds", [0.5, 30 * 86_400 + 1, "30", True])
def test_a_clock_runs_from_a_second_to_thirty_days(api, seconds):
    body = {"seats": [{"name": "Ann"}] * 2, "turn_seconds": seconds}

    assert refusal(api.post("/v1/games", body)) == (422, "invalid_request")
