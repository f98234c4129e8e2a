from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import RedisError

from tests.support.api import TWO_PEOPLE, refusal, stacked_deck

KEY = "a-key-of-sixteen-or-more"
BODY = {"seats": [{"name": "Ann"}, {"bot": "easy"}]}


def test_a_new_game_is_dealt_and_only_people_get_tokens(api):
    response = api.post("/v1/games", BODY)

    created = response.json
    assert response.status_code == 201
    assert response.headers["Location"] == f"/v1/games/{created['id']}"
    assert [token is not None for token in created["tokens"]] == [True, False]
    game = created["game"]
    assert (game["version"], game["status"], game["turn"], game["you"]) == (1, "playing", 0, None)
    assert [seat["hand"] for seat in game["seats"]] == [None, None]
    assert (game["rules"]["preset"], game["draw_count"], game["arranged"]) == ("classic", 97, False)


@pytest.mark.parametrize("rules", ["junior", " Junior", {"preset": "JUNIOR"}])
def test_rules_can_be_a_presets_name_in_any_case(api, rules):
    resolved = api.create(rules=rules).view()["rules"]

    assert (resolved["preset"], resolved["face_up_stacks"]) == ("junior", 4)


def test_a_games_resolved_rules_can_be_posted_back(api):
    rules = api.create(rules={"preset": "spite-and-malice", "wilds": 3}).view()["rules"]

    assert api.create(rules=rules).view()["rules"] == rules


def test_a_deck_is_dealt_top_card_first(api):
    deck = stacked_deck("7", "W", "3", "9", "4", "9", "W", stock_size=1)

    view = api.create(rules={"stock_size": 1}, deck=[card.lower() for card in deck]).view(0)

    assert [seat["stock_top"] for seat in view["seats"]] == ["7", "W"]
    assert view["seats"][0]["hand"] == ["3", "4", "9", "9", "W"]
    assert view["arranged"]


def test_a_seed_fixes_the_whole_game_bots_included(api):
    def moves(seed):
        table = api.create([{"bot": "random"}, {"bot": "easy"}], seed=seed, rules="junior")
        assert table.finish()["arranged"]
        return [(event.get("move"), event["effects"]) for event in table.events()]

    assert moves(0) == moves(0) != moves(1)


def test_games_without_a_seed_are_dealt_differently(api):
    decks = {api.backend.games.load(api.create().id).setup.deck for _ in range(3)}

    assert len(decks) == 3


def test_redis_holds_no_token_and_no_idempotency_key(api):
    api.redis.config_set("rdbcompression", "no")
    created = api.post("/v1/games", {"seats": TWO_PEOPLE}, key=KEY).json

    stored = b"".join(key + value for key, value in api.stored().items())

    assert b'"name":"Ann"' in stored
    for secret in [*created["tokens"], created["host_token"], KEY]:
        assert secret.encode() not in stored


def test_the_same_key_gets_the_first_answer_even_after_moves(api, other_api):
    first = api.post("/v1/games", BODY, key=KEY)
    api.post(f"/v1/games/{first.json['id']}/resign", token=first.json["tokens"][0])
    before = api.stored()

    again = other_api.post("/v1/games", BODY, key=KEY)

    assert (again.status_code, again.json, again.location) == (201, first.json, first.location)
    assert api.stored() == before


def test_a_key_is_kept_for_a_day(api):
    api.post("/v1/games", BODY, key=KEY)

    [name] = api.redis.keys("*idempotency*")
    assert api.redis.ttl(name) == pytest.approx(86_400, abs=60)


def test_racing_requests_with_one_key_deal_one_game(api):
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: api.post("/v1/games", BODY, key=KEY).json, range(8)))

    assert answers == [answers[0]] * 8
    assert len(api.redis.keys("skipbo:*:game:*")) == 1


def test_a_key_cannot_be_used_for_another_request(api):
    api.post("/v1/games", BODY, key=KEY)

    response = api.post("/v1/games", {**BODY, "seed": 1}, key=KEY)

    assert refusal(response) == (422, "idempotency_key_reused")


def test_a_refused_request_leaves_its_key_unused(api):
    assert api.post("/v1/games", {**BODY, "deck": ["1"]}, key=KEY).status_code == 422
    assert api.stored() == {}
    assert api.post("/v1/games", BODY, key=KEY).status_code == 201


def test_a_retry_finishes_a_request_that_died_halfway(api, other_api, monkeypatch):
    def fail(*_):
        raise RedisError

    monkeypatch.setattr(api.backend.games, "execute", fail)
    assert refusal(api.post("/v1/games", BODY, key=KEY)) == (503, "store_unavailable")

    created = other_api.post("/v1/games", BODY, key=KEY).json

    assert api.get(f"/v1/games/{created['id']}", created["tokens"][0]).json["you"] == 0


@pytest.mark.parametrize("key", ["", "too-short", "k" * 256, "é" * 20])
def test_an_unusable_key_is_refused(api, key):
    response = api.post("/v1/games", BODY, key=key)

    assert refusal(response) == (422, "invalid_request")
    assert list(response.json["fields"]) == ["Idempotency-Key"]
