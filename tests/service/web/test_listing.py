import pytest

from tests.support.api import refusal

WAITING = [{"name": "Ann"}, {"open": True}]


def listed(api, **query):
    return [game["id"] for game in api.get("/v1/games", **query).json["games"]]


def test_only_public_games_are_listed_and_by_their_status(api):
    api.create(WAITING)
    table = api.create(WAITING, public=True)

    def listed_as():
        statuses = ("waiting", "playing", "finished", "cancelled")
        return {status: ids for status in statuses if (ids := listed(api, status=status))}

    assert listed_as() == {"waiting": [table.id]}
    table.join("Bo")
    assert listed_as() == {"playing": [table.id]}
    assert api.get("/v1/games").json == {"games": [table.view()], "next_cursor": None}
    table.resign(0)
    assert listed_as() == {"finished": [table.id]}


@pytest.mark.parametrize("seconds_apart", [0, 1])
def test_paging_meets_each_game_once_while_others_come_and_go(api, clock, seconds_apart):
    tables = []
    for _ in range(25):
        tables.append(api.create(WAITING, public=True))
        clock.advance(seconds_apart)
    by_id = {table.id: table for table in tables}
    clock.advance(1)

    seen, query = [], {}
    while query is not None:
        page = api.get("/v1/games", status="waiting", limit=4, **query).json
        seen += [game["id"] for game in page["games"]]
        query = page["next_cursor"] and {"cursor": page["next_cursor"]}
        by_id[seen[-1]].join("Bo")
        api.create(WAITING, public=True)

    assert seen == (list(by_id)[::-1] if seconds_apart else sorted(by_id, reverse=True))


def test_a_damaged_game_spoils_only_itself(api, other_api):
    damaged, whole = api.create(public=True), api.create(public=True)
    api.redis.xadd(api.backend.games.key(damaged.id), {"what": "junk"}, id="2-1")

    assert listed(other_api) == [whole.id]
    assert damaged.id in other_api.get(damaged.path).json["detail"]


@pytest.mark.parametrize("query", [{"cursor": "x"}, {"status": "lost"}, {"limit": 101}])
def test_a_bad_query_is_refused(api, query):
    assert refusal(api.get("/v1/games", **query)) == (422, "invalid_request")
