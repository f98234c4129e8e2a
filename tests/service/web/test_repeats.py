"""A request that is sent again gets its answer, stores nothing, and wakes no worker."""

import pytest

from tests.service.arenas.hosts import arena_body
from tests.support.api import TWO_PEOPLE, Table

BOT, ANN, OPEN = {"bot": "easy"}, {"name": "Ann"}, {"open": True}
KEY = "a-key-of-sixteen-or-more"


def finished(api):
    table = api.create([ANN, BOT])
    table.resign(0)
    return table


def resignation(api):
    table = api.create([BOT, ANN, BOT])
    return f"{table.path}/resign", {}, table.tokens[1]


def move(api):
    table = api.create([ANN, BOT])
    body = {"move": table.view(0)["legal_moves"][-1], "version": 1}
    return f"{table.path}/moves", body, table.tokens[0]


def fill(api):
    table = api.create([OPEN, ANN])
    return f"{table.path}/fill", {}, table.host_token


def rematch(api):
    table = finished(api)
    return f"{table.path}/rematch", {}, table.tokens[0]


def match_rematch(api):
    match = api.post("/v1/matches", {"seats": [ANN, BOT], "max_games": 1}).json
    Table(api, match | {"id": match["match"]["game_id"]}).resign(0)
    api.work()
    return f"/v1/matches/{match['id']}/rematch", {}, match["tokens"][0]


def last_move_of_a_match_game(api):
    match = api.post("/v1/matches", {"seats": TWO_PEOPLE}).json
    return f"/v1/games/{match['match']['game_id']}/resign", {}, match["tokens"][0]


REQUESTS = {
    "create": lambda _: ("/v1/games", {"seats": [BOT, ANN]}),
    "join": lambda api: (f"{api.create([BOT, OPEN]).path}/join", ANN),
    "fork": lambda api: (f"{finished(api).path}/forks", {"at": 1, "seats": [BOT, ANN]}),
    "match": lambda _: ("/v1/matches", {"seats": [BOT, ANN]}),
    "arena": lambda _: ("/v1/arenas", arena_body("easy", "greedy")),
    **{
        each.__name__: each
        for each in (resignation, move, fill, rematch, match_rematch, last_move_of_a_match_game)
    },
}


@pytest.mark.parametrize("prepare", REQUESTS.values(), ids=REQUESTS)
def test_only_the_first_of_many_queues_a_job(api, other_api, prepare):
    request = prepare(api)
    api.backend.jobs.turns.empty()

    first = api.post(*request, key=KEY)
    stored = api.stored()
    repeats = [each.post(*request, key=KEY) for each in (api, other_api, api)]

    assert api.backend.jobs.backlog() == 1
    assert api.stored() == stored
    assert all((each.status, each.json) == (first.status, first.json) for each in repeats)
