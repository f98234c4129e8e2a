"""The picture's route. `test_secrecy.py` shows that no hidden card changes a byte of it."""

import pytest

from service.web.picture.table import table_png
from tests.support.api import refusal

NAMES = [{"name": "李明 🎉"}, {"name": "فاطمة"}]


def picture(table, viewer=None, **query):
    return table.api.get(f"{table.path}/table.png", table.token(viewer), **query)


def test_it_draws_the_view_that_the_same_request_would_get(api):
    table = api.create(NAMES, seed=1)
    table.end_turn()
    table.resign(0)
    asked = [(None, {}), (0, {}), (1, {}), (0, {"at": 1}), (None, {"seat": 1, "at": 2})]

    drawn = [picture(table, viewer, **query).data for viewer, query in asked]

    assert drawn == [table_png(table.view(viewer, **query)) for viewer, query in asked]
    assert len(set(drawn)) == len(asked)


def test_a_lobby_is_drawn_too_and_nothing_may_keep_it(api):
    table = api.create([NAMES[0], {"open": True}, {"bot": "easy"}])
    waiting = picture(table)
    table.post("cancel", token=table.host_token)

    assert (waiting.mimetype, waiting.headers["Cache-Control"]) == ("image/png", "no-store")
    assert picture(table).status_code == 200
    assert picture(table).data != waiting.data


@pytest.mark.parametrize(
    ("accepted", "sent"),
    [("*/*", "image/png"), ("application/json", "image/png"), ("application/octet-stream",) * 2],
)
def test_it_is_an_image_unless_plain_bytes_are_asked_for(api, accepted, sent):
    assert picture(api.create(), headers={"Accept": accepted}).mimetype == sent


@pytest.mark.parametrize(
    ("query", "refused"), [({"seat": 1}, (403, "forbidden")), ({"at": 9}, (422, "invalid_request"))]
)
def test_it_is_refused_as_the_view_is(api, query, refused):
    assert refusal(picture(api.create(), 0, **query)) == refused
