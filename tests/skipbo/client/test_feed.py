from concurrent.futures import ThreadPoolExecutor

import pytest

import skipbo
from skipbo.client import feed
from testbed.processes import Service
from tests.skipbo.client.conftest import KEYED, OPERATOR_KEY
from tests.skipbo.proxy import Proxy, problem
from tests.support.api import TWO_PEOPLE


def now(operator):
    return next(operator.feed(after="now"))["cursor"]


def types_in(pages, game):
    return [item["type"] for page in pages for item in page["items"] if item["game_id"] == game.id]


def short_game(operator):
    game = operator.create(TWO_PEOPLE, seed=42)
    game.seat(0).move("s-b0", 1)
    game.seat(0).resign()
    return game


def test_each_pages_cursor_goes_on_from_just_after_it(operator, monkeypatch):
    monkeypatch.setattr(feed, "_PAGE", 1)
    start, game = now(operator), short_game(operator)
    pages = list(operator.feed(after=start, follow=False))
    assert types_in(pages, game) == ["created", "moved", "resigned"]
    for read, page in enumerate(pages, start=1):
        rest = operator.feed(after=page["cursor"], follow=False)
        assert types_in(rest, game) == types_in(pages[read:], game)


@pytest.mark.parametrize("types", ["moved,game_ended", ["moved", "game_ended"]])
def test_types_choose_items(operator, types):
    start, game = now(operator), short_game(operator)
    pages = operator.feed(after=start, types=types, follow=False)
    assert types_in(pages, game) == ["moved", "resigned"]


def test_the_cursor_moves_on_even_if_no_item_is_chosen(operator):
    start, game = now(operator), short_game(operator)
    *_, last = operator.feed(after=start, types=["deleted"], follow=False)
    assert last["items"] == []
    assert types_in(operator.feed(after=last["cursor"], follow=False), game) == []


def test_lost_replies_lose_and_repeat_nothing_even_from_now(keyed, operator):
    with Proxy(keyed.port) as proxy, skipbo.Client(proxy.url, operator_key=OPERATOR_KEY) as flaky:
        pages = flaky.feed(after="now")
        assert next(pages)["items"] == []
        game = short_game(operator)
        proxy.faults += [0, 400, problem(503, "store_unavailable")]
        assert types_in([next(pages)], game) == ["created", "moved", "resigned"]
        assert not proxy.faults


def test_it_is_for_the_operator(stranger):
    with pytest.raises(skipbo.UnauthorizedError):
        next(stranger.feed())


def test_it_goes_on_across_a_kill_but_not_on_another_store(tmp_path, operator):
    with (
        Service(tmp_path, workers=0, env=KEYED) as service,
        skipbo.Client(service.url, operator_key=OPERATOR_KEY) as client,
        ThreadPoolExecutor() as pool,
    ):
        pages = client.feed()
        next(pages)
        game = client.create(TWO_PEOPLE)
        assert types_in([next(pages)], game) == ["created"]
        held = pool.submit(next, pages)
        service.kill()
        service.start()
        game.seat(0).resign()
        assert types_in([held.result()], game) == ["resigned"]

    with pytest.raises(skipbo.CursorExpiredError) as raised:
        next(operator.feed(after=held.result()["cursor"]))
    assert raised.value.code == "cursor_expired"
