import pytest

from service.audit.audit import Audit
from tests.support.api import Table, refusal
from tests.support.users import KEY, User, guest, operators_game

BO, OPEN, BOT = {"name": "Bo"}, {"open": True}, {"bot": "easy"}
ONCE = "a-key-of-sixteen-or-more"


@pytest.fixture
def ann(keyed):
    return User(keyed, "u-ann")


def users_seen(response):
    return [seat["user"] for seat in response.json["seats"]]


def test_a_user_does_whatever_its_token_can_in_a_game_and_its_rematch(keyed, ann):
    table = operators_game(keyed, [ann.seat, BO])
    seen = ann.get(table.path).json
    assert seen["seats"][0].pop("user") == ann.id
    assert seen["seats"][0] | {"user": None} == table.view(0)["seats"][0]

    move = {"move": seen["legal_moves"][0], "version": 1}
    assert ann.post(f"{table.path}/moves", move).json["version"] == 2
    assert ann.post(f"{table.path}/resign").json["result"]["winners"] == [1]
    rematch = ann.post(f"{table.path}/rematch").json

    assert (rematch["seat"], rematch["game"]["rematch_of"]) == (0, table.id)
    assert ann.games() == [rematch["id"], table.id] or ann.games() == [table.id, rematch["id"]]
    assert list(Audit(keyed.backend).findings()) == []


def test_names_are_served_everywhere_but_stored_only_with_the_user(keyed, ann):
    table = operators_game(keyed, [ann.seat, OPEN], public=True)
    User(keyed, "u-bo").post(f"{table.path}/join", {"name": "Bodil"})
    table.resign(0)

    created, joined, _ = table.events()
    assert (created["seats"][0]["name"], joined["name"]) == ("Ann", "Bodil")
    for seats in (table.view()["seats"], table.record()["seats"]):
        assert [seat["name"] for seat in seats] == ["Ann", "Bodil"]
    assert keyed.get("/v1/games").json["games"] == [table.view()]
    stored = str(keyed.redis.xrange(keyed.backend.games.key(table.id)))
    assert [word for word in ("Ann", "Bodil", "u-ann", "u-bo") if word in stored] == []


def test_a_user_can_go_by_another_name_at_each_table(keyed, ann):
    tables = [operators_game(keyed, [ann.seat | {"name": name}, BO]) for name in ("A", "B", "A")]

    assert [table.view()["seats"][0]["name"] for table in tables] == ["A", "B", "A"]


def test_an_id_is_shown_only_to_its_user_and_an_operator(keyed, ann):
    bo = User(keyed, "u-bo", name="Bo")
    table = operators_game(keyed, [ann.seat, bo.seat])

    assert users_seen(keyed.get(table.path, KEY)) == ["u-ann", "u-bo"]
    assert users_seen(ann.get(table.path)) == ["u-ann", None]
    assert users_seen(bo.on_a_device().get(table.path)) == [None, "u-bo"]
    for token in (None, table.host_token, table.tokens[0]):
        assert users_seen(keyed.get(table.path, token)) == [None, None]


def test_a_user_watches_a_strangers_game_and_can_do_nothing_in_it(keyed, ann):
    table = operators_game(keyed, [BO, OPEN])

    assert ann.get(table.path).json == table.view()
    assert refusal(ann.post(f"{table.path}/cancel")) == (403, "forbidden")


@pytest.mark.parametrize("route", ["games", "matches", "join", "forks"])
def test_seating_a_user_takes_that_user_or_an_operator(api, route):
    ann, other = guest(api), guest(api)
    waiting, finished = api.create([BO, OPEN]), api.create()
    finished.resign(0)
    path, body = {
        "join": (f"{waiting.path}/join", ann.seat),
        "forks": (f"{finished.path}/forks", {"at": 1, "seats": [ann.seat, BO]}),
    }.get(route, (f"/v1/{route}", {"seats": [ann.seat, BO]}))
    before = api.stored()

    assert refusal(api.post(path, body)) == refusal(other.post(path, body)) == (403, "forbidden")
    assert api.stored() == before
    assert ann.post(path, body).status_code in (200, 201)
    assert len(ann.games()) == 1


def test_a_users_key_alone_makes_no_games_on_a_keyed_server(keyed):
    ann, body = guest(keyed), {"seats": [BO, BOT]}
    assert refusal(ann.post("/v1/games", body)) == (401, "operator_key_required")

    ann.headers["Operator-Key"] = KEY

    assert [ann.create([ann.seat, {"name": "Bo", "user": "u-bo"}]).id] == ann.games()


@pytest.mark.parametrize(
    "changes",
    [
        {"deck": ["1"]},
        {"seats": [{"name": "Ann", "user": "u-1"}, {"name": "Annie", "user": "u-1"}]},
        {"seats": [{"user": "u-1"}, BO]},
        {"seats": [{"bot": "easy", "user": "u-1"}, BO]},
    ],
)
def test_a_refused_game_enrols_nobody(keyed, ann, changes):
    response = ann.post("/v1/games", {"seats": [ann.seat, BO], **changes})

    assert (refusal(response), keyed.stored()) == ((422, "invalid_request"), {})


def test_a_refused_join_enrols_nobody(keyed, ann):
    table = operators_game(keyed, [BO, BO])
    before = keyed.stored()

    assert refusal(ann.post(f"{table.path}/join", ann.seat)) == (409, "game_full")
    assert keyed.stored() == before


def test_joining_again_gives_the_seat_already_held_and_no_token(api):
    ann, table = guest(api), api.create([OPEN] * 3)
    path = f"{table.path}/join"
    first = ann.post(path, {"name": "Ann", "seat": 1}, key=ONCE).json
    before = api.stored()

    again = ann.post(path, {"name": "Another tab"}).json

    assert (again["seat"], again["token"], again["game"]) == (1, None, first["game"])
    assert (first["game"]["seats"][1]["user"], api.stored()) == (ann.id, before)
    assert ann.post(path, {"name": "Ann", "seat": 1}, key=ONCE).json == first
    assert api.get(table.path, first["token"]).json["you"] == 1


def test_a_registered_players_key_seats_that_player_and_its_token_works_too(api):
    key = api.post("/v1/players", {"name": "Tally"}).json["key"]
    table = api.create([OPEN, BO])

    joined = table.post("join", {"name": "tally"}, key).json

    seat = joined["game"]["seats"][0]
    assert (seat["name"], seat["registered"]) == ("Tally", True)
    assert api.get("/v1/me/turns", key).json["games"] == [api.get(table.path, joined["token"]).json]
    assert table.post("join", {"name": "Tally"}, key).json["token"] is None
    assert refusal(table.post("join", {"name": "Tally"}, f"{key}0")) == (401, "unauthorized")


def test_whoever_creates_a_game_hosts_it_with_or_without_a_seat(api):
    ann = guest(api)
    seated, apart = ann.create([ann.seat, OPEN], metadata={"a": "b"}), ann.create([BO, OPEN])
    apart.join("Cy")
    apart.resign(0)
    copy = Table(api, ann.post("/v1/records", apart.record()).json)

    assert sorted(ann.games()) == sorted([seated.id, apart.id, copy.id])
    filled = ann.post(f"{seated.path}/fill").json
    assert (filled["you"], filled["metadata"]) == (0, {"a": "b"})
    assert ann.delete(apart.path).status_code == 204
    assert apart.id not in ann.games()


def test_my_games_are_paged_by_latest_activity_and_can_be_narrowed(keyed, ann, clock):
    def create(*seats):
        clock.advance(0.001)
        return operators_game(keyed, list(seats))

    mine, theirs, waiting, over = (
        create(ann.seat, BO),
        create(BO, ann.seat),
        create(ann.seat, OPEN),
        create(ann.seat, BO),
    )
    create(BO, BO)
    over.resign(0)
    clock.advance(0.001)
    theirs.step(-1)

    first = ann.get("/v1/me/games", limit=3).json
    rest = ann.games(cursor=first["next_cursor"])
    assert [game["id"] for game in first["games"]] + rest == [
        theirs.id,
        over.id,
        waiting.id,
        mine.id,
    ]
    assert first["games"][0] == ann.get(theirs.path).json
    assert ann.games(turn="true") == [theirs.id, mine.id]
    assert (ann.games(status="waiting"), ann.games(status="finished", turn="true")) == (
        [waiting.id],
        [],
    )


def test_a_user_plays_through_a_match_and_finds_each_of_its_games(keyed, ann):
    match = keyed.post("/v1/matches", {"seats": [ann.seat, BO], "max_games": 2}, KEY).json
    path = f"/v1/matches/{match['id']}"

    for _ in range(2):
        ann.post(f"/v1/games/{ann.get(path).json['game_id']}/resign")

    seen = ann.get(path).json
    assert (seen["you"], seen["winners"], seen["seats"][0]["name"]) == (0, [1], "Ann")
    assert sorted(ann.games()) == sorted(line["game_id"] for line in seen["sheet"])
    assert ann.post(f"{path}/rematch").json["you"] == 0


def test_a_join_shows_no_user_anothers_hand(keyed, ann):
    table = operators_game(keyed, [ann.seat, BO])

    response = User(keyed, "u-eve").post(f"{table.path}/join", ann.seat)

    assert refusal(response) == (403, "forbidden")
