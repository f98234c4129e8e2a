import json

import pytest

from tests.skipbo.proxy import problem
from tests.support.api import TWO_PEOPLE, api

__all__ = ["api"]


def first_names(text):
    return [json.loads(line)["seats"][0]["name"] for line in text.splitlines()]


@pytest.fixture
def finished(client):
    def finish(name, **options):
        game = client.create([{"name": name}, {"name": "Bo"}], **options)
        game.seat(0).resign()
        return game.id

    return finish


def test_ids_on_standard_input_are_exported_once_each_in_order(skipbo, service, finished):
    a, b = finished("A"), finished("B")
    text = f'{b.upper()}\r\n\r\n"{a}"\r\n{b}'.encode("utf-16")
    result = skipbo("export", "--server", service.url, input=text)
    assert (first_names(result.stdout), result.stderr) == (["B", "A"], "Exported 2 records.\n")


def test_public_takes_the_listed_games_that_have_finished(skipbo, service, finished, client):
    finished("Listed", public=True)
    finished("Unlisted")
    client.create(TWO_PEOPLE, public=True)
    result = skipbo("export", "--public", "--server", service.url)
    assert result.exit_code == 0
    assert {"Listed", "Unlisted"} & set(first_names(result.stdout)) == {"Listed"}


def test_all_takes_every_finished_game_in_the_store_despite_a_damaged_one(skipbo, api, redis_url):
    for name in "AB":
        api.create([{"name": name}, {"name": "Bo"}]).resign(0)
    api.post("/v1/matches", {"seats": TWO_PEOPLE})
    result = skipbo("export", "--redis-url", redis_url)
    assert (result.exit_code, sorted(first_names(result.stdout))) == (0, ["A", "B"])

    api.redis.xadd(api.backend.games.key("d" * 24), {"not": "an event"})
    result = skipbo("export", "--all", env={"SKIPBO_REDIS_URL": redis_url})
    assert (result.exit_code, sorted(first_names(result.stdout))) == (1, ["A", "B"])
    assert f"{'d' * 24} is damaged" in result.stderr


def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(
    skipbo, service, finished, tmp_path
):
    (old := tmp_path / "old.jsonl").touch(0o600)
    (tmp_path / "link").symlink_to(old)
    skipbo("export", finished("A"), "-o", "link", "--server", service.url)
    assert (first_names(old.read_text()), old.stat().st_mode & 0o777) == (["A"], 0o600)
    assert {path.name for path in tmp_path.iterdir()} == {"link", "old.jsonl"}


@pytest.mark.parametrize(
    ("fault", "kept"),
    [
        (problem(409, "game_not_finished"), ["A", "C"]),
        (problem(503, "store_unavailable", Retry_After=3600), ["A"]),
    ],
    ids=["one game fails", "the server fails"],
)
def test_a_failed_export_leaves_the_old_file_and_keeps_its_records_beside_it(
    skipbo, proxy, finished, tmp_path, fault, kept
):
    (old := tmp_path / "games.jsonl").write_text("precious")
    proxy.faults += [None, fault]
    result = skipbo("export", *map(finished, "ABC"), "-o", old, "--server", proxy.url)

    [partial] = tmp_path.glob("games.jsonl.*.partial")
    assert (result.exit_code, old.read_text()) == (1, "precious")
    assert first_names(partial.read_text()) == kept
    assert "Not now." in result.stderr
    assert str(partial) in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "No ids were given"),
        (["nonsense"], "nonsense: There is no game with this id."),
        (["--all"], "needs --redis-url"),
        (["--public", "an-id"], "Give one of"),
        (["an-id", "-o", "no/folder"], "Cannot write no/folder: No such file or directory."),
    ],
)
def test_a_wrong_command_says_why_and_writes_nothing(skipbo, service, tmp_path, arguments, message):
    result = skipbo("export", "-o", "games.jsonl", *arguments, "--server", service.url)
    assert result.exit_code != 0
    assert message in result.stderr
    assert list(tmp_path.iterdir()) == []
