"""A speed trick, which a reader can skip: the service answers the same without it.

`python -m benchmarks.tricks` measures it.
"""

import re
from collections.abc import Iterable
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response

from domain.ids import ID_PATTERN

_PATH = re.compile(f"/v1/(?:games/(?P<id>{ID_PATTERN.pattern})|bots/(?P<name>[a-z]+))(/[a-z]+|)")
_ENDPOINTS = {
    ("POST", "id", "/moves"): "games.make_move",
    ("GET", "id", ""): "games.get_game",
    ("GET", "id", "/events"): "events.get_events",
    ("POST", "name", "/move"): "bots.get_bot_move",
}


class Shortcut:
    """Calls the routes that every turn needs without building Flask's request context.

    The context costs more than the rules do, and no route uses `flask.request`. Any other request,
    and every error, goes through Flask.
    """

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._usual_way = app.wsgi_app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        app, path = self._app, _PATH.fullmatch(environ["PATH_INFO"])
        argument = "id" if path and path["id"] else "name"
        endpoint = path and _ENDPOINTS.get((environ["REQUEST_METHOD"], argument, path[3]))
        if not path or not endpoint or app.after_request_funcs:  # Such as CORS.
            return self._usual_way(environ, start_response)
        response: Any
        try:
            for hook in app.before_request_funcs[None]:
                hook()
            response = app.view_functions[endpoint](**{argument: path[argument]})
        except Exception as error:
            with app.request_context(environ):
                response = app.handle_user_exception(error)
        if response.is_streamed or not (data := response.get_data()):
            return cast(Response, response)(environ, start_response)
        start_response(response.status, response.headers.to_wsgi_list())
        return [data]
