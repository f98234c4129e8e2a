"""Giving each request an id, and noting how it went in the metrics and the log."""

import logging
import random
import re
import time
from collections.abc import Iterable
from contextvars import ContextVar
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service.backend import Backend

log = logging.getLogger(__name__)

ROUTE = "skipbo.route"
"""Where a request's route is left for us. Its URL could hold a ticket, so is never noted."""

_USABLE_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_request_id = ContextVar[str]("request_id", default="")


def log_context() -> dict[str, str]:
    return {"request_id": _request_id.get()} if _request_id.get() else {}


class Observer:
    """WSGI middleware, which costs a request less than Flask's hooks do."""

    def __init__(self, app: WSGIApplication, backend: Backend) -> None:
        self._app = app
        self._tallies = backend.tallies
        self._logs_all = backend.settings.log_requests

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, given = time.perf_counter(), environ.get("HTTP_X_REQUEST_ID", "")
        id = given if _USABLE_ID.fullmatch(given) else random.randbytes(8).hex()
        _request_id.set(id)

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            self._note(environ, status[:3], time.perf_counter() - began)
            return start_response(status, [*headers, ("X-Request-ID", id)], exc_info)

        return self._app(environ, start)

    def _note(self, environ: WSGIEnvironment, status: str, seconds: float) -> None:
        route = environ.get(ROUTE, "other")
        self._tallies.count("requests", route, status)
        if "wait=" not in environ.get("QUERY_STRING", ""):
            self._tallies.observe(seconds, "request_seconds", route)
        if self._logs_all:
            fields = {"route": route, "status": int(status), "ms": round(1000 * seconds, 1)}
            log.info("request", extra={"fields": fields})
