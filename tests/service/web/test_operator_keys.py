import pytest

from tests.support.api import TWO_PEOPLE, Api, Table, document, refusal

KEY, SECOND_KEY = "an-operators-key-1", "an-operators-key-2"
NO_KEY = (401, "operator_key_required")


@pytest.fixture
def gated(api, redis_url):
    with Api(redis_url, operator_keys=(KEY, SECOND_KEY)) as gated:
        yield gated


def test_no_post_stores_or_queues_anything_for_a_stranger(api, gated):
    table = api.create()
    table.resign(0)
    before = api.stored()
    posts = [path for path, operations in document()["paths"].items() if "post" in operations]

    statuses = {
        path: gated.post(path.format(id=table.id, name="easy", user="ann"), {}).status_code
        for path in posts
        if not path.endswith(("/join", "/moves"))
    }

    assert {path for path, status in statuses.items() if status not in (401, 404)} == {"/v1/users"}
    assert statuses["/v1/games"] == statuses["/v1/games/{id}/review"] == 401
    assert api.stored() == before


def test_any_of_the_keys_opens_the_gate_from_either_header(gated):
    def create(token=None, **headers):
        return gated.post("/v1/games", {"seats": TWO_PEOPLE}, token, headers=headers)

    assert refusal(create()) == refusal(create(KEY[:-1])) == NO_KEY
    assert create(KEY).status_code == create(**{"Operator-Key": SECOND_KEY}).status_code == 201
    assert refusal(gated.get("/metrics")) == NO_KEY
    assert gated.get("/metrics", KEY).status_code == gated.get("/healthz").status_code == 200


def test_an_invited_player_needs_only_the_link(gated):
    table = Table(gated, gated.post("/v1/games", {"seats": [{"open": True}] * 2}, KEY).json)

    table.join("Ann")
    table.join("Bo")
    table.end_turn()
    table.resign(0)

    assert table.post("rematch", token=table.tokens[0]).status_code == 201
    assert table.post("review", token=table.tokens[0]).status_code == 202
    assert refusal(table.post("forks", {"at": 3, "seats": TWO_PEOPLE}, table.tokens[0])) == NO_KEY


def test_an_operator_sees_no_hand_and_plays_no_seat(api, gated):
    table = api.create()

    assert gated.get(table.path, KEY).json == table.view() | {"metadata": {}}
    assert refusal(gated.get(table.path, KEY, seat=0)) == (403, "forbidden")
    assert refusal(gated.post(f"{table.path}/resign", token=KEY)) == (403, "forbidden")
