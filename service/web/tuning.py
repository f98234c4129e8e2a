"""A speed trick, which a reader can skip: the service answers the same without it.

`python -m benchmarks.tricks` measures it.
"""

import re
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from domain.ids import ID_PATTERN

_GAME_PATH = re.compile(f"/v1/games/({ID_PATTERN.pattern})(.*)", re.DOTALL)
_ENDPOINTS = {("POST", "/moves"): "games.make_move", ("GET", ""): "games.get_game"}


class Shortcut:
    """Calls the routes of a move and of a plain look without building Flask's request context.

    The context costs more than the rules do, and these two never use `flask.request`. Any other
    request, and every error, goes through Flask.
    """

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._usual_way = app.wsgi_app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        app, path = self._app, _GAME_PATH.fullmatch(environ["PATH_INFO"])
        endpoint = path and _ENDPOINTS.get((environ["REQUEST_METHOD"], path[2]))
        needs_context = environ.get("QUERY_STRING") or app.after_request_funcs  # Such as CORS.
        if not path or not endpoint or needs_context:
            return self._usual_way(environ, start_response)
        response: Any
        try:
            for hook in app.before_request_funcs[None]:
                hook()
            response = app.view_functions[endpoint](id=path[1])
        except Exception as error:
            with app.request_context(environ):
                response = app.handle_user_exception(error)
        start_response(response.status, response.headers.to_wsgi_list())
        return [response.get_data()]
