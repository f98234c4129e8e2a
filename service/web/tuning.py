"""Flask, less the work for each request that this API has no use for. It outweighed the move."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response
from flask.sessions import NullSession, SessionInterface
from werkzeug.datastructures import Headers
from werkzeug.routing import MapAdapter


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


class LeanFlask(Flask):
    session_interface = _NoSessions()

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """No route depends on the host, so its name is neither parsed nor checked."""
        if request is None:
            return None
        return MapAdapter(
            self.url_map, "", request.root_path, "", request.scheme, request.path, request.method
        )

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is a coroutine."""
        return func

    def process_response(self, response: Response) -> Response:
        return super().process_response(response) if self.after_request_funcs else response

    def do_teardown_request(self, exc: BaseException | None = None) -> None:
        if self.teardown_request_funcs:
            super().do_teardown_request(exc)

    def do_teardown_appcontext(self, exc: BaseException | None = None) -> None:
        if self.teardown_appcontext_funcs:
            super().do_teardown_appcontext(exc)


class Reply(Response):
    """A whole body and plain headers. Werkzeug's `Headers` are built only if someone asks."""

    direct_passthrough = False

    def __init__(self, body: bytes, status: int, headers: list[tuple[str, str]]) -> None:
        self.response = [body]
        self.status_code = status
        self._plain_headers = [*headers, ("Content-Length", str(len(body)))]
        self._on_close = []

    @cached_property
    def headers(self) -> Headers:  # type: ignore[override]
        return Headers(self._plain_headers)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "headers" in self.__dict__ or environ["REQUEST_METHOD"] == "HEAD":
            return super().__call__(environ, start_response)
        start_response(self.status, self._plain_headers)
        return self.response  # type: ignore[return-value]
