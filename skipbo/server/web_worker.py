"""gunicorn's gevent worker, made safe from slow and greedy clients, and a little quicker."""

import json
import math
import socket
import time
from collections import Counter
from contextlib import AbstractContextManager, nullcontext, suppress
from email.utils import formatdate
from functools import lru_cache
from typing import Any

from gunicorn import util
from gunicorn.workers.ggevent import GeventWorker

from service.web.bodies import MAX_BODY_BYTES
from service.web.clients import connection_limit
from skipbo.server.timed_socket import TimedSocket

_CODES = {414: "too_large", 429: "rate_limited", 431: "too_large", 500: "internal_error"}


class WebWorker(GeventWorker):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._connections = Counter[str]()
        util.write_error = _write_problem  # gunicorn has no hook for its HTML error pages.
        util.http_date = lambda: _date_of(int(time.time()))
        # gunicorn reads dozens of settings for each request, each through a slow `__getattr__`.
        self.cfg.__dict__.update(
            (name, setting.get())
            for name, setting in self.cfg.settings.items()
            if not hasattr(type(self.cfg), name)
        )

    def handle(self, listener: socket.socket, client: socket.socket, address: Any) -> None:
        name, most = connection_limit(self.app.settings, address[0])
        self._connections[name] += 1
        try:
            if most is None or self._connections[name] <= most:
                super().handle(listener, TimedSocket(client), address)
            else:
                with suppress(OSError):
                    _write_problem(
                        client, 429, "Too Many Requests", "You have too many connections."
                    )
        finally:
            self._connections[name] -= 1
            if not self._connections[name]:
                del self._connections[name]

    def handle_request(
        self, listener: Any, request: Any, client: TimedSocket, address: Any
    ) -> None:
        if _may_be_huge(request):
            # To keep the connection, gunicorn would parse all of a body that was refused.
            request.force_close()
            client.lingers = True
        try:
            with client.ending_on_hang_up() if _may_be_held(request) else nullcontext():
                super().handle_request(listener, request, client, address)
        finally:
            client.end_exchange()

    def timeout_ctx(self) -> AbstractContextManager[None]:
        """The socket has its own deadlines, which also cover the body."""
        return nullcontext()


@lru_cache(maxsize=1)
def _date_of(second: int) -> str:
    """gunicorn would format it again for every answer."""
    return formatdate(second, usegmt=True)


def _may_be_huge(request: Any) -> bool:
    """A chunked body has no length to go by."""
    return bool(getattr(request.body.reader, "length", math.inf) > MAX_BODY_BYTES)


def _may_be_held(request: Any) -> bool:
    if request.method != "GET":
        return False
    return "wait=" in request.query or request.path.endswith("/events")


def _write_problem(client: Any, status: int, title: str, detail: str) -> None:
    """A refusal that never reaches the app, in the same shape as the app's."""
    code = _CODES.get(status, "malformed_request")
    problem = {"type": "about:blank", "title": title, "status": status, "code": code}
    body = json.dumps(problem | {"detail": detail or title})
    retry = "Retry-After: 5\r\n" if status == 429 else ""
    head = f"HTTP/1.1 {status} {title}\r\nConnection: close\r\nContent-Length: {len(body)}\r\n"
    client.sendall(f"{head}{retry}Content-Type: application/problem+json\r\n\r\n{body}".encode())
