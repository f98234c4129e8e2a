from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import refusal, stacked_deck

THREE_PEOPLE = [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}]


@pytest.fixture
def table(api):
    """Seat 0 is to move. Its stock is 2 over 3, and its hand 1, 1, 5, 9, wild."""
    deck = stacked_deck("2", "3", "8", "8", "1", "1", "5", "9", "W", stock_size=2)
    return api.create(rules={"stock_size": 2}, deck=deck)


def test_a_move_is_one_event_and_answers_the_seats_view(table):
    view = table.move(0, "  H1-B2 ", version=1).json

    assert (view["version"], view["you"]) == (2, 0)
    assert view["building"][2] == {"height": 1, "cards": ["1"]}
    assert view["seats"][0]["hand"] == ["1", "5", "9", "W"]
    assert view == table.view(0)
    [event] = table.events(after=1)
    assert (event["type"], event["move"], event["card"]) == ("moved", "h1-b2", "1")


def test_the_last_stock_card_ends_the_game(table):
    table.move(0, "h1-b0")
    table.move(0, "s-b0")

    view = table.move(0, "s-b0").json

    assert (view["status"], view["turn"], view["legal_moves"]) == ("finished", None, [])
    assert view["result"] == {"reason": "stock_emptied", "winners": [0], "points": [35, 0]}
    assert refusal(table.move(1, "pass")) == (409, "game_over")
    assert refusal(table.resign(1)) == (409, "game_over")
    assert table.move(0, "s-b0", version=3).json == view


@pytest.mark.parametrize(
    ("seat", "move", "version", "expected"),
    [
        (0, "h9-b2", 1, (422, "illegal_move")),
        (0, "h9b2", 1, (422, "malformed_move")),
        (0, "", 1, (422, "malformed_move")),
        (1, "pass", 1, (409, "not_your_turn")),
        (0, "h1-b0", 0, (409, "version_conflict")),
        (0, "h1-b0", 2, (409, "version_conflict")),
    ],
)
def test_a_refused_move_changes_nothing(api, table, seat, move, version, expected):
    before = api.stored()

    assert refusal(table.move(seat, move, version)) == expected
    assert api.stored() == before


def test_an_illegal_move_says_why(table):
    assert table.move(0, "h9-b2").json["detail"] == "Building pile 2 needs a 1, not a 9."


def test_another_move_from_an_older_version_is_told_the_current_one(table):
    table.move(0, "h1-b0")

    response = table.move(0, "h1-b1", version=1)

    assert (*refusal(response), response.json["version"]) == (409, "version_conflict", 2)


def test_a_retry_gets_the_first_answer_and_plays_no_second_card(api, other_api, table):
    first = table.move(0, "h1-b0", version=1).json
    table.move(0, "h9-d0")
    before = api.stored()

    assert table.move(0, "h1-b0", version=1).json == first
    assert table.through(other_api).move(0, "H1-B0", version=1).json == first
    assert api.stored() == before


def test_repeating_another_seats_move_is_no_retry(table):
    table.move(0, "h1-b0", version=1)

    assert refusal(table.move(1, "h1-b0", version=1)) == (409, "version_conflict")


def test_of_racing_moves_one_is_stored(other_api, table):
    tables = [table, table.through(other_api)] * 2

    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda pile: tables[pile].move(0, f"h1-b{pile}", 1), range(4))

    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert len(table.events()) == 2


def test_no_move_is_refused_from_a_stale_cache(other_api, table):
    table.through(other_api).move(0, "h1-b0", version=1)

    assert table.move(0, "s-b0", version=2).status_code == 200


@pytest.mark.parametrize("action", ["moves", "resign"])
def test_only_a_seat_can_play(api, table, action):
    def attempt(token=None, **options):
        body = {"move": "h1-b0", "version": 1} if action == "moves" else None
        return api.post(f"{table.path}/{action}", body, token, **options)

    assert refusal(attempt()) == (401, "unauthorized")
    assert attempt().headers["WWW-Authenticate"] == "Bearer"
    assert refusal(attempt(api.create().tokens[0])) == (401, "unauthorized")
    assert refusal(attempt(headers={"Authorization": table.tokens[0]})) == (401, "unauthorized")
    assert refusal(attempt(table.host_token)) == (403, "forbidden")
    assert attempt(headers={"Authorization": f"bearer {table.tokens[0]}"}).status_code == 200


def test_resigning_out_of_turn_hands_the_game_over(table):
    view = table.resign(1).json

    assert (view["you"], view["seats"][1]["resigned"]) == (1, True)
    assert view["result"] == {"reason": "resigned", "winners": [0], "points": [35, 0]}
    assert table.resign(1).json == view


def test_resigning_again_gets_the_first_answer_though_play_went_on(api):
    table = api.create(THREE_PEOPLE)
    first = table.resign(0).json
    table.end_turn()

    assert table.resign(0).json == first
    assert [event["type"] for event in table.events()] == ["created", "resigned", "moved"]


def test_the_web_process_leaves_a_bots_turn_to_the_workers(api):
    table = api.create([{"name": "Ann"}, {"bot": "greedy"}])

    view = table.end_turn()

    assert table.view()["version"] == view["version"]
    assert api.work() == 1
    assert table.view()["turn"] == 0
