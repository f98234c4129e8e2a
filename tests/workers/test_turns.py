import pytest

from domain.bots import BOTS
from workers import safe_moves
from workers.turns import advance_game

PERSON_AND_BOT = [{"name": "Ann"}, {"bot": "medium"}]


@pytest.mark.parametrize("bot", BOTS)
def test_every_listed_bot_plays_a_game_to_its_end(api, bot, caplog):
    table = api.create([{"bot": bot}, {"bot": "greedy"}], rules={"stock_size": 3}, seed=1)

    assert table.finish()["result"]["reason"] == "stock_emptied"
    assert caplog.records == []
    assert api.redis.keys("*index:due") == []


def test_a_job_plays_one_turn_and_queues_the_next(api):
    table = api.create([{"bot": "greedy"}] * 3, seed=1)

    api.work(limit=1)

    assert table.view()["turn"] == 1
    assert api.backend.jobs.turns.count == 1


def test_a_job_that_runs_twice_or_late_does_nothing(api):
    table = api.create(PERSON_AND_BOT)
    table.end_turn()
    api.work()
    before = api.stored()

    advance_game(api.backend, table.id)

    assert api.stored() == before


def test_a_bot_is_given_its_seats_view_and_nothing_else(api, monkeypatch):
    table = api.create(PERSON_AND_BOT)
    version = table.end_turn()["version"]
    given = []
    monkeypatch.setattr(
        safe_moves, "choose_move", lambda _, view, __: given.append(view) or view["legal_moves"][-1]
    )

    api.work()

    table.resign(0)
    assert api.app.json.loads(api.app.json.dumps(given)) == [table.view(at=version, seat=1)]


def test_a_move_chosen_before_someone_else_acted_is_dropped(api, monkeypatch):
    table = api.create([{"bot": "greedy"}, {"name": "Ann"}, {"name": "Bo"}])

    def resign_meanwhile(_, view, __):
        table.resign(1)
        return view["legal_moves"][0]

    monkeypatch.setattr(safe_moves, "choose_move", resign_meanwhile)
    api.work(limit=1)
    assert [event["type"] for event in table.events()] == ["created", "resigned"]

    monkeypatch.undo()
    api.work()
    assert table.view()["turn"] == 2


@pytest.mark.parametrize("broken", [lambda: "s-d0", lambda: 1 / 0])
def test_a_bot_that_fails_is_logged_and_a_legal_move_is_made(api, monkeypatch, caplog, broken):
    real = safe_moves.choose_move
    monkeypatch.setattr(
        safe_moves,
        "choose_move",
        lambda bot, *rest: broken() if bot == "medium" else real(bot, *rest),
    )
    table = api.create(PERSON_AND_BOT)
    table.end_turn()

    api.work()

    assert table.view()["turn"] == 0
    assert "Bot medium failed" in caplog.text
