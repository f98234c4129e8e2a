import pickle

import pytest

import skipbo
from testbed.processes import free_port
from tests.skipbo.proxy import reply
from tests.support.api import TWO_PEOPLE


@pytest.mark.parametrize(
    ("act", "family", "code"),
    [
        (lambda _, game: game.seat(0).move("pass", 1), skipbo.InvalidRequestError, "illegal_move"),
        (lambda _, game: game.seat(0).move("pass", 9), skipbo.ConflictError, "version_conflict"),
        (lambda _, game: game.resign(), skipbo.ForbiddenError, "forbidden"),
        (lambda _, game: next(game.turns()), skipbo.ForbiddenError, "forbidden"),
        (lambda _, game: next(game.follow(seat=1)), skipbo.ForbiddenError, "forbidden"),
        (lambda c, game: c.game(game.id, "x").look(), skipbo.UnauthorizedError, "unauthorized"),
        (lambda c, _: c.game("0" * 24).look(), skipbo.NotFoundError, "not_found"),
        (lambda c, _: c.game("../bots").look(), skipbo.NotFoundError, "not_found"),
    ],
)
def test_each_family_has_its_exception(client, act, family, code):
    with pytest.raises(skipbo.SkipboError) as raised:
        act(client, client.create(TWO_PEOPLE))
    assert (type(raised.value), raised.value.code) == (family, code)


def test_an_error_keeps_the_whole_problem_even_between_processes(client):
    with pytest.raises(skipbo.InvalidRequestError) as raised:
        client.create([{"name": "Ann"}])
    copy = pickle.loads(pickle.dumps(raised.value))
    assert str(copy) == "seats: A game has 2 to 6 seats."
    assert list(copy.problem["fields"]) == ["seats"]


def test_no_secret_shows_in_a_repr_or_an_error(client):
    game = client.create(TWO_PEOPLE)
    assert repr(game) == f"<Game {game.id}>"
    with pytest.raises(skipbo.UnauthorizedError) as raised:
        client.game(game.id, "sec\nret").look()
    assert "sec" not in str(raised.value)


@pytest.mark.parametrize("server", ["127.0.0.1:1", "ftp://127.0.0.1", "http://a:b@127.0.0.1", ""])
def test_a_malformed_address_is_refused_at_once(server):
    with pytest.raises(ValueError, match="A server's address is"):
        skipbo.Client(server)


def test_an_address_that_never_answered_is_not_waited_for():
    with (
        skipbo.Client(f"http://127.0.0.1:{free_port()}", retry_seconds=3600) as client,
        pytest.raises(skipbo.UnavailableError, match=r"Cannot reach http.*: Connection refused\."),
    ):
        client.create(TWO_PEOPLE)


@pytest.mark.parametrize("status", [200, 301, 404])
def test_another_kind_of_server_is_named_as_such(proxy, status):
    proxy.faults += [reply(status, "<html>")] * 2
    with skipbo.Client(proxy.url) as client:
        game = client.game("0" * 24)
        for ask in (game.look, lambda: next(game.follow())):
            with pytest.raises(skipbo.SkipboError, match="is not a skipbo server's"):
                ask()
