import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from domain.rules import BOUNDS
from service.web.bodies import MAX_BODY_BYTES
from tests.support.api import TWO_PEOPLE, Api, refusal, stacked_deck

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=6,
)


def create_raw(api, data, **options):
    return api.call("POST", "/v1/games", data=data, **options)


def seat(**fields):
    return {"seats": [fields, {"bot": "easy"}]}


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"{",
        b"seats=2",
        b'{"seed": NaN}',
        b'{"seats": "\xff"}',
        b'{"seats": [{"name": "\\ud800"}]}',
        pytest.param(b"[" * 100_000 + b"]" * 100_000, id="deeply nested"),
    ],
)
def test_broken_json_is_a_400(api, data):
    assert refusal(create_raw(api, data)) == (400, "malformed_json")
    assert api.stored() == {}


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"colour": "red"}, "colour"),
        ({"seats": None}, "seats"),
        ({"seats": "two"}, "seats"),
        ({"seats": TWO_PEOPLE[:1]}, "seats"),
        ({"seats": TWO_PEOPLE * 4}, "seats"),
        ({"seats": TWO_PEOPLE * 2, "rules": "spite-and-malice"}, "seats"),
        ({"seats": ["Ann", {"bot": "easy"}]}, "seats.0"),
        (seat(), "seats.0"),
        (seat(name="Ann", bot="easy"), "seats.0"),
        (seat(bot="deep blue"), "seats.0.bot"),
        (seat(name=7), "seats.0.name"),
        (seat(name=""), "seats.0.name"),
        (seat(name="  "), "seats.0.name"),
        (seat(name="\u200b"), "seats.0.name"),
        (seat(name="A" * 65), "seats.0.name"),
        (seat(name="Ann\nBo"), "seats.0.name"),
        (seat(name="Ann\x00"), "seats.0.name"),
        (seat(name="\u202eAnn"), "seats.0.name"),
        (seat(name=json.loads("[" * 10 + "]" * 10)), "seats.0.name"),
        ({"rules": "poker"}, "rules.preset"),
        ({"rules": 3}, "rules"),
        ({"rules": {"jokers": 2}}, "rules.jokers"),
        ({"rules": {"stock_size": "10"}}, "rules.stock_size"),
        ({"rules": {"stock_size": 1.5}}, "rules.stock_size"),
        ({"rules": {"stock_size": True}}, "rules.stock_size"),
        ({"rules": {"stock_size": 71}}, "rules.stock_size"),
        ({"rules": {"must_play": 1}}, "rules.must_play"),
        ({"rules": {"teams": True}}, "rules.teams"),
        ({"rules": {"first_seat": 2}}, "rules.first_seat"),
        ({"rules": {"face_up_stacks": 2}}, "rules"),
        *(({"rules": {name: low - 1}}, f"rules.{name}") for name, (low, _) in BOUNDS.items()),
        *(({"rules": {name: high + 1}}, f"rules.{name}") for name, (_, high) in BOUNDS.items()),
        ({"seed": "42"}, "seed"),
        ({"seed": 2**70}, "seed"),
        ({"seed": 1, "deck": stacked_deck()}, "deck"),
        ({"deck": []}, "deck"),
        ({"deck": ["W"] * 162}, "deck"),
        ({"deck": ["13", *stacked_deck()[1:]]}, "deck.0"),
        ({"deck": [1, *stacked_deck()[1:]]}, "deck.0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_field_is_named_and_nothing_is_stored(api, changes, field):
    response = create_raw(api, json.dumps({"seats": TWO_PEOPLE} | changes))

    assert refusal(response) == (422, "invalid_request")
    assert list(response.json["fields"]) == [field]
    assert api.stored() == {}


@pytest.mark.parametrize("data", ["null", "[]", "7", '"text"'])
def test_a_body_must_be_an_object(api, data):
    assert list(create_raw(api, data).json["fields"]) == ["body"]


def test_a_flood_of_faults_gets_a_short_answer(api):
    response = api.post("/v1/games", {"seats": TWO_PEOPLE, "deck": [0] * 5000, "k" * 9000: 1})

    assert refusal(response) == (422, "invalid_request")
    assert len(response.data) < 4000


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["seats", "rules", "seed", "deck", "move", "version"]), ANY_JSON)
def test_no_value_of_any_field_breaks_the_service(api, field, value):
    table = api.create()
    path, body = (
        (f"{table.path}/moves", {"move": "pass", "version": 1})
        if field in ("move", "version")
        else ("/v1/games", {"seats": TWO_PEOPLE})
    )

    response = api.call("POST", path, data=json.dumps(body | {field: value}), token=table.tokens[0])

    assert response.status_code < 500


@pytest.mark.parametrize("query", [{"wait": 61}, {"wait": "nan"}, {"limit": 0}, {"since": 1}])
def test_a_bad_query_parameter_is_named(api, query):
    response = api.get(f"{api.create().path}/events", **query)

    assert (*refusal(response), *response.json["fields"]) == (422, "invalid_request", *query)


def test_a_route_with_no_query_parameters_takes_none_unless_it_is_for_probes(api):
    assert refusal(api.get("/v1/bots", level="hard")) == (422, "invalid_request")
    assert api.get("/healthz", nocache=1).status_code == 200


def test_a_huge_body_is_a_413_with_or_without_a_length(api):
    body = json.dumps({"seats": TWO_PEOPLE}).encode().ljust(MAX_BODY_BYTES)
    chunked = {
        "input_stream": io.BytesIO(body * 2),
        "headers": {"Transfer-Encoding": "chunked"},
        "environ_overrides": {"wsgi.input_terminated": True},
    }

    assert refusal(create_raw(api, body + b" ")) == (413, "too_large")
    assert refusal(create_raw(api, body * 2)) == (413, "too_large")
    assert refusal(api.call("POST", "/v1/games", **chunked)) == (413, "too_large")
    assert api.stored() == {}
    assert create_raw(api, body).status_code == 201


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Zoë 🃏", "<b>=1+1</b>", '";drew 0 W', "مريم"])
def test_names_come_back_as_typed_however_the_body_was_saved(api, other_api, name, encoding):
    text = json.dumps(seat(name=name), ensure_ascii=False, indent=2).replace("\n", "\r\n")

    game_id = create_raw(api, text.encode(encoding)).json["id"]

    assert other_api.get(f"/v1/games/{game_id}").json["seats"][0]["name"] == name


def test_unknown_routes_and_methods_get_problems_too(api):
    assert refusal(api.get("/v1/nothing")) == (404, "not_found")
    wrong_method = api.call("PUT", "/v1/bots")
    assert refusal(wrong_method) == (405, "method_not_allowed")
    assert "GET" in wrong_method.headers["Allow"]


def test_without_redis_the_answer_is_a_503(tmp_path):
    with Api(f"unix://{tmp_path}/none.sock") as api:
        for response in (api.get("/healthz"), api.post("/v1/games", {"seats": TWO_PEOPLE})):
            assert refusal(response) == (503, "store_unavailable")
            assert response.headers["Retry-After"] == "1"
