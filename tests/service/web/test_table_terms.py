"""Metadata, forfeits on time, the ready check, and what views say of them."""

from collections import Counter

import pytest

from domain.game.views import timestamp
from service.audit.audit import Audit
from tests.support.api import TWO_PEOPLE, Table, refusal
from tests.support.users import KEY, guest
from workers.sweeper import sweep

ANN, BOT = {"name": "Ann"}, {"bot": "easy"}
METADATA = {"channel": "42", "ünï": "<b>\n=1+1"}
DAY = 24 * 60 * 60


@pytest.fixture
def wait(api, clock, monkeypatch):
    monkeypatch.setattr(api.backend.web_presence, "since", lambda: 0)

    def wait(seconds):
        clock.advance(seconds)
        sweep(api.backend)
        api.work()

    yield wait
    assert list(Audit(api.backend).findings()) == []


def finished(api, seats=TWO_PEOPLE, **body):
    table = api.create(seats, **body)
    for seat in range(len(seats) - 1):
        table.resign(seat)
    return table


def rematch(table, seat=0):
    answer = table.post("rematch", token=table.host_token if seat is None else table.tokens[seat])
    assert answer.status_code == 201, answer.json
    return Table(table.api, vars(table) | {"id": answer.json["id"]})


def match_after_one_game(api, **body):
    created = api.post("/v1/matches", {"seats": TWO_PEOPLE, **body}).json
    Table(api, created | {"id": created["match"]["game_id"]}).resign(0)
    path = f"/v1/matches/{created['id']}"
    return path, Table(api, created | {"id": api.get(path).json["game_id"]})


def ready(table, seat):
    return table.post("ready", token=table.tokens[seat])


def readiness(table):
    view = table.view()
    return view["status"], [seat["ready"] for seat in view["seats"]]


def test_metadata_is_for_the_host_and_an_operator_and_follows_the_table(api, keyed):
    table = finished(api, metadata=METADATA)
    fork = table.post("forks", {"at": 1, "seats": TWO_PEOPLE, "metadata": {"own": "yes"}}).json

    for each in (table, rematch(table), match_after_one_game(api, metadata=METADATA)[1]):
        tokens = (each.host_token, KEY, each.tokens[0], None)
        seen = [keyed.get(each.path, token).json["metadata"] for token in tokens]
        assert seen == [METADATA, METADATA, None, None]
    assert fork["game"]["metadata"] == {"own": "yes"}
    assert "channel" not in str([table.record(), table.events(0)])


@pytest.mark.parametrize(
    ("metadata", "words"),
    [
        ({str(n): "" for n in range(21)}, "20 keys"),
        ({"k": "é" * 1024}, "2049 bytes"),
        ({"k": 1}, "metadata.k"),
        ({"k": None}, "metadata.k"),
        (["k"], "metadata"),
    ],
)
def test_bad_metadata_is_refused_with_the_cause(api, metadata, words):
    response = api.post("/v1/games", {"seats": TWO_PEOPLE, "metadata": metadata})

    assert (refusal(response), api.stored()) == ((422, "invalid_request"), {})
    assert words in response.json["detail"]


def test_a_view_has_the_times_of_its_creation_and_its_version(api, clock):
    table, began = api.create(), clock.ms
    clock.advance(5)

    view = table.step()

    assert (view["created_at"], view["updated_at"]) == (timestamp(began), timestamp(clock.ms))
    assert table.view(at=1)["updated_at"] == timestamp(began)


def test_the_cards_set_aside_are_those_that_everyone_saw_go_by(api):
    table = api.create(rules={"top_rank": 2, "copies": 30, "stock_size": 20}, seed=1)
    played = Counter()
    while (view := table.view())["completed_count"] < 6:
        table.step()
    for event in table.events(after=1):
        played[event["card"]] += "-b" in event["move"]

    on_the_piles = Counter(card for pile in view["building"] for card in pile["cards"])
    assert view["completed_cards"] == played - on_the_piles


def test_stand_ins_are_counted_for_their_seat(api, wait):
    table = api.create(turn_seconds=30, seed=42)

    wait(30)

    assert [seat["stand_in_moves"] for seat in table.view()["seats"]] == [
        len(table.events()) - 1,
        0,
    ]


def test_with_forfeit_a_seat_that_runs_out_of_time_loses(api, wait):
    table = api.create(turn_seconds=30, on_timeout="forfeit")

    wait(30)

    assert [(event["type"], event["forfeit"]) for event in table.events(after=1)] == [
        ("resigned", True)
    ]
    assert table.view()["result"]["winners"] == [1]


def test_an_operator_may_resign_a_seat_and_nobody_else_anothers(keyed, api):
    table = api.create().through(keyed)
    for token in (table.host_token, table.tokens[0]):
        assert refusal(table.post("resign", {"seat": 1}, token)) == (403, "forbidden")
    assert refusal(table.post("resign", {"seat": 2}, KEY)) == (422, "invalid_request")

    first = table.post("resign", {"seat": 1}, KEY).json

    assert (first["you"], first["result"]["winners"]) == (None, [0])
    assert table.post("resign", {"seat": 1}, KEY).json == first


@pytest.mark.parametrize(
    ("terms", "status"),
    [
        ({}, "playing"),
        ({"ready_check": True}, "waiting"),
        ({"on_timeout": "forfeit"}, "waiting"),
        ({"on_timeout": "forfeit", "ready_check": False}, "playing"),
    ],
)
def test_the_ready_check_is_off_unless_seats_can_forfeit(api, terms, status):
    assert rematch(finished(api, **terms)).view()["status"] == status


def test_a_rematch_waits_for_every_person_however_long_and_asking_counts(api, wait, clock):
    table = finished(api, [ANN, ANN, ANN, BOT], ready_check=True, turn_seconds=30)
    again = rematch(table, None)
    first = table.post("rematch", token=table.tokens[0]).json
    rematch(table, 1)
    wait(100 * DAY)
    assert readiness(again) == ("waiting", [True, True, False, True])

    dealt = ready(again, 2).json

    assert (dealt["status"], dealt["deadline"]) == ("playing", timestamp(clock.ms + 30_000))
    assert ready(again, 2).json == dealt
    assert table.post("rematch", token=table.tokens[0]).json == first


def test_any_seat_may_cancel_a_waiting_rematch_but_none_may_leave_it(api):
    table = finished(api, ready_check=True)
    again = rematch(table)
    path = f"{again.path}/seats/1?version=2"
    assert refusal(api.delete(path, again.tokens[1])) == (409, "game_started")

    assert again.post("cancel", token=again.tokens[1]).json["status"] == "cancelled"

    assert refusal(ready(again, 1)) == (409, "game_over")
    assert rematch(table).id == again.id
    assert refusal(table.post("rematch", token=table.tokens[1])) == (409, "game_over")


def test_a_game_that_waits_for_a_user_is_among_its_turns(api):
    ann = guest(api)
    table = ann.create([ANN, ann.seat], ready_check=True)
    table.resign(0)
    again = rematch(table)
    assert ann.games(turn="true", status="waiting") == [again.id]

    ann.post(f"{again.path}/ready")

    assert ann.games(turn="true", status="waiting") == []


def test_a_matchs_next_game_waits_and_neither_seat_nor_host_can_cancel_it(api, wait):
    _, table = match_after_one_game(api, ready_check=True)
    ready(table, 0)
    wait(100 * DAY)
    assert readiness(table) == ("waiting", [True, False])
    assert refusal(table.post("cancel", token=table.tokens[0])) == (403, "forbidden")
    assert refusal(table.post("cancel", token=table.host_token)) == (409, "game_started")

    ready(table, 1)

    assert readiness(table) == ("playing", [True, True])


@pytest.mark.parametrize(("turn_seconds", "waited"), [(15, 60), (90, 90)])
def test_a_match_with_a_clock_deals_anyway_once_someone_is_ready(
    api, wait, clock, turn_seconds, waited
):
    _, table = match_after_one_game(api, ready_check=True, turn_seconds=turn_seconds)
    wait(DAY)
    assert ready(table, 1).json["deadline"] == timestamp(clock.ms + 1000 * waited)
    wait(waited - 0.001)
    assert table.view()["status"] == "waiting"

    wait(0.001)

    assert (table.view()["status"], table.events()[-1]["type"]) == ("playing", "wait_ended")
    table.resign(0)
    assert api.post("/v1/records", table.record()).status_code == 201


def test_a_matchs_rematch_is_never_dealt_without_everyone(api, wait):
    path, table = match_after_one_game(api, on_timeout="forfeit", turn_seconds=1, max_games=1)
    again = api.post(f"{path}/rematch", token=table.tokens[0]).json
    wait(DAY)
    assert api.get(f"/v1/matches/{again['id']}").json["status"] == "waiting"

    assert api.post(f"{path}/rematch", token=table.tokens[1]).json["status"] == "playing"


@pytest.mark.parametrize("of_a_match", [False, True])
def test_a_deleted_rematch_says_so_for_as_long_as_it_can_be_asked_for(api, of_a_match):
    path, table = match_after_one_game(api, max_games=1) if of_a_match else (None, finished(api))
    path = f"{path or table.path}/rematch"
    offered = api.post(path, token=table.tokens[0]).json
    id = offered.get("game_id", offered["id"])
    api.delete(f"/v1/games/{id}", table.host_token)

    for response in (
        api.get(path, table.tokens[1], wait=60),
        api.post(path, token=table.tokens[1]),
    ):
        assert refusal(response) == (404, "not_found")
        assert "The rematch was deleted" in response.json["detail"]
    assert api.redis.ttl(api.backend.games.key(id)) > 365 * DAY
    api.delete(table.path, table.host_token)
    assert 0 < api.redis.ttl(api.backend.games.key(id)) <= DAY
