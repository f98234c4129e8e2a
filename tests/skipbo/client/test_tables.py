import pytest

import skipbo
from tests.skipbo.proxy import reply
from tests.support.api import TWO_PEOPLE

LOBBY = [{"name": "Ann"}, {"open": True}, {"open": True}]


def test_the_operator_lists_unlisted_games_and_resigns_a_seat(operator, stranger):
    id = operator.create(TWO_PEOPLE, metadata={"channel": "42"}).id
    [view] = [view for view in operator.all_games("playing") if view["id"] == id]
    assert (view["metadata"], stranger.game(id).look()["metadata"]) == ({"channel": "42"}, None)
    assert operator.game(id).resign(seat=1)["result"]["winners"] == [0]


def test_a_seat_leaves_and_the_host_opens_another(client):
    host = client.create(LOBBY)
    assert client.join(host.id, "Bo").leave()["seats"][1]["open"]
    with pytest.raises(skipbo.ForbiddenError, match="Only a seat"):
        host.leave()
    assert host.leave(seat=0)["seats"][0]["open"]


def test_leaving_at_an_old_version_spares_the_next_occupant(client):
    host = client.create(LOBBY)
    first = host.leave(seat=0, version=1)
    client.join(host.id, "Bo", seat=0)
    assert host.leave(seat=0, version=1) == first
    assert host.look()["seats"][0]["name"] == "Bo"


def test_leaving_survives_a_lost_reply(client, proxy):
    host = client.create(LOBBY)
    proxy.faults += [None, 0]
    with skipbo.Client(proxy.url) as flaky:
        assert flaky.game(host.id, host.tokens[0]).leave()["version"] == 2
    assert len(proxy.requests) == 3


@pytest.mark.parametrize(
    "options", [{"ready_check": True}, {"on_timeout": "forfeit", "turn_seconds": 60}]
)
def test_a_rematch_waits_until_everyone_is_ready(client, options):
    host = client.create(TWO_PEOPLE, **options)
    host.seat(0).resign()
    again = host.seat(0).rematch()
    assert [seat["ready"] for seat in again.look()["seats"]] == [True, False]
    assert client.game(again.id, host.tokens[1]).ready()["status"] == "playing"


def test_the_picture_is_of_the_callers_view(client):
    host = client.create(TWO_PEOPLE, seed=42)
    ann = host.seat(0)
    dealt = ann.picture()
    ann.move("s-b0", 1)
    assert dealt.startswith(b"\x89PNG")
    assert ann.picture(at=1) == dealt
    assert dealt not in (ann.picture(), host.picture(at=1))


def test_another_servers_page_is_not_taken_for_a_picture(proxy):
    proxy.faults.append(reply(200, "<html>"))
    with skipbo.Client(proxy.url) as client, pytest.raises(skipbo.SkipboError, match="not a skip"):
        client.game("0" * 24).picture()
