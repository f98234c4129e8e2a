"""The speed tricks change no answer."""

import pytest
from flask import request_started
from marshmallow import Schema, ValidationError

from service.web.schemas.base import MAX_MOVE_LENGTH, MAX_VERSION
from service.web.schemas.games import NewMove


def asked(api, method, path, **options):
    """The answer, and whether Flask's usual way gave it."""
    started, headers = [], {"X-Request-ID": "same"}
    with request_started.connected_to(lambda app: started.append(app), api.app):
        answer = api.call(method, path, headers=headers, **options)
    return (answer.status, sorted(answer.headers), answer.data), bool(started)


def test_the_shortcut_answers_as_flask_does(api):
    table = api.create()
    path, token = f"/v1/games/{table.id}", table.tokens[0]
    view = api.get(path, token).json
    move = {"move": view["legal_moves"][0], "version": view["version"]}
    requests = [
        ("POST", f"{path}/moves", {"token": token, "json": move}),
        ("POST", f"{path}/moves", {"token": token, "json": {"move": 1}}),
        ("POST", f"{path}/moves", {"json": move}),
        ("GET", path, {"token": token}),
        ("GET", f"/v1/games/{'0' * 24}", {}),
    ]

    for method, url, options in requests:
        # An empty query is a query to the shortcut, and none to the route.
        usual, by_flask = asked(api, method, url, query_string="&", **options)
        assert by_flask
        assert asked(api, method, url, **options) == (usual, False)


@pytest.mark.parametrize("more", [{}, {"seat": 0}])
@pytest.mark.parametrize(
    "move", ["", "s-b0", "x" * MAX_MOVE_LENGTH, "x" * (MAX_MOVE_LENGTH + 1), 1]
)
def test_a_move_loads_as_marshmallow_would_load_it(move, more):
    def outcome(load, body):
        try:
            return load(NewMove(), body)
        except ValidationError as error:
            return error.messages

    for version in (-1, 0, MAX_VERSION, MAX_VERSION + 1, True, 1.0, "1", None):
        body = {"move": move, "version": version, **more}
        assert outcome(NewMove.load, body) == outcome(Schema.load, body)
