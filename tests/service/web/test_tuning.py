"""The speed tricks change no answer."""

import pytest
from flask import request_started
from marshmallow import Schema, ValidationError

from service.web import tuning
from service.web.schemas.base import MAX_MOVE_LENGTH, MAX_VERSION
from service.web.schemas.games import NewMove

STREAM = {"Accept": "text/event-stream"}


def asked(api, method, path, headers=(), **options):
    """The answer, and whether Flask's usual way gave it."""
    started, headers = [], {"X-Request-ID": "same", **dict(headers)}
    with request_started.connected_to(lambda app: started.append(app), api.app):
        answer = api.call(method, path, headers=headers, buffered=True, **options)
    return (answer.status, sorted(answer.headers), answer.data), bool(started)


def test_the_shortcut_answers_as_flask_does(api, monkeypatch):
    table = api.create()
    path, token = f"/v1/games/{table.id}", table.tokens[0]
    view = api.get(path, token).json
    move = {"move": view["legal_moves"][0], "version": view["version"]}
    other = api.create()
    ended = f"/v1/games/{other.id}"
    assert api.post(f"{ended}/resign", {}, other.tokens[0]).status_code == 200
    requests = [
        ("POST", f"{path}/moves", {"token": token, "json": move}),
        ("POST", f"{path}/moves", {"token": token, "json": {"move": 1}}),
        ("POST", f"{path}/moves", {"json": move}),
        ("GET", path, {"token": token}),
        ("GET", f"/v1/games/{'0' * 24}", {}),
        ("GET", f"{path}?at=1", {"token": token}),
        ("GET", f"{path}/events?after=1&wait=1", {"token": token}),
        ("GET", f"{path}/events?wait=soon", {}),
        ("GET", f"{ended}/events", {"headers": STREAM}),
        ("GET", f"{ended}/events", {"headers": {**STREAM, "Last-Event-ID": "9"}}),
        ("POST", "/v1/bots/greedy/move", {"json": view}),
        ("POST", "/v1/bots/nobody/move", {"json": view}),
    ]

    for method, url, options in requests:
        with monkeypatch.context() as patch:
            patch.setattr(tuning, "_ENDPOINTS", {})
            usual, by_flask = asked(api, method, url, **options)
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
