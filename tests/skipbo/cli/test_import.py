import json

from tests.skipbo.conftest import SAMPLE
from tests.skipbo.proxy import problem


def games_in(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def as_lines(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def test_the_frozen_record_imports_and_exports_unchanged(skipbo, service, client, record):
    result = skipbo("import", SAMPLE, "--server", service.url)
    [game] = games_in(result)
    assert (result.exit_code, result.stderr) == (0, "Imported 1 record.\n")
    assert client.game(game["id"], game["host_token"]).look()["imported"]
    assert json.loads(skipbo("export", game["id"], "--server", service.url).stdout) == record


def test_bad_lines_are_reported_and_the_rest_go_on(skipbo, service, record):
    illegal = record | {"moves": ["h1-b0", "s-b0"], "resignations": [], "stand_ins": []}
    text = "{oops\n" + as_lines(illegal, record | {"format_version": 2}, record, {"\x1b[2J": 1})
    result = skipbo("import", "-", "--server", service.url, input=text.encode("utf-16"))

    assert [game["line"] for game in games_in(result)] == [4]
    malformed, refused, newer, unknown, summary = result.stderr.splitlines()
    assert malformed.startswith("-:1: This is not valid JSON")
    assert refused.startswith("-:2: Move 2 (moves[1], 's-b0') fails: ")
    assert newer.startswith("-:3: format_version: This record has format 2")
    assert r"\x1b[2J: Unknown field" in unknown
    assert (result.exit_code, summary) == (1, "Error: Imported 1 record; 4 failed.")


def test_an_interrupted_import_run_again_repeats_no_game(skipbo, proxy, record):
    text = as_lines(record, record | {"stand_ins": []})
    proxy.faults += [None, 0, problem(503, "store_unavailable", Retry_After=3600)]
    interrupted = skipbo("import", "-", "--server", proxy.url, input=text)
    again = skipbo("import", "-", "--server", proxy.url, input=text)

    assert (interrupted.exit_code, again.exit_code) == (1, 0)
    assert games_in(interrupted) == games_in(again)[:1]
    keys = {head.partition("Idempotency-Key: ")[2].split()[0] for head in proxy.requests}
    assert len(keys) == len(games_in(again)) == 2


def test_a_game_that_was_deleted_is_imported_afresh_and_once(skipbo, service, client):
    command = ("import", SAMPLE, "--server", service.url)
    [deleted] = games_in(skipbo(*command))
    client.game(deleted["id"], deleted["host_token"]).delete()

    [second] = games_in(skipbo(*command))

    assert client.game(second["id"]).look()["imported"]
    assert games_in(skipbo(*command)) == [second]


def test_a_record_nested_too_deeply_spoils_only_its_line(skipbo, service, record):
    text = f'{{"moves": {"[" * 1000}{"]" * 1000}}}\n{as_lines(record)}'
    result = skipbo("import", "-", "--server", service.url, input=text)
    assert ([game["line"] for game in games_in(result)], result.stderr[:5]) == ([2], "-:1: ")


def test_someone_else_with_the_same_file_gets_a_game_of_their_own(skipbo, service, tmp_path):
    command = ("import", SAMPLE, "--server", service.url)
    [mine] = games_in(skipbo(*command))
    [theirs] = games_in(skipbo(*command, env={"XDG_CONFIG_HOME": str(tmp_path / "theirs")}))
    assert mine["id"] != theirs["id"]
    assert mine["host_token"] != theirs["host_token"]


def test_it_works_with_a_warning_where_no_secret_can_be_kept(skipbo, service):
    result = skipbo("import", SAMPLE, "--server", service.url, env={"XDG_CONFIG_HOME": str(SAMPLE)})
    assert len(games_in(result)) == 1
    assert "will repeat its games" in result.stderr


def test_an_empty_file_is_a_failure(skipbo, service):
    result = skipbo("import", "-", "--server", service.url, input="\n")
    assert (result.exit_code, result.stderr.splitlines()[0]) == (1, "-: There is no record in it.")


def test_the_operator_key_is_sent_and_asked_for(skipbo, proxy):
    proxy.faults.append(problem(401, "operator_key_required"))
    result = skipbo("import", SAMPLE, "--server", proxy.url, env={"SKIPBO_OPERATOR_KEY": "old"})
    assert "Bearer old" in proxy.requests[0]
    assert result.stderr == "Error: Not now. Set SKIPBO_OPERATOR_KEY.\n"
