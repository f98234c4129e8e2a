"""gunicorn's gevent worker, made safe from slow clients and a little quicker."""

import errno
import math
import socket
import time
from collections import Counter
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

from gunicorn.workers.ggevent import GeventWorker

from service.web.bodies import MAX_BODY_BYTES
from service.web.clients import connection_limit

IDLE_SECONDS = 75
"""Above the minute that proxies commonly keep a connection, so that they hang up first."""

REQUEST_SECONDS = 15
"""For a new connection's first byte, for the rest of any request, and for each write."""

_PROBLEM = b'{"status": 429, "code": "rate_limited", "detail": "You have too many connections."}'
_TOO_MANY = (
    b"HTTP/1.1 429 Too Many Requests\r\nRetry-After: 5\r\nConnection: close\r\n"
    b"Content-Type: application/problem+json\r\nContent-Length: %d\r\n\r\n%b"
) % (len(_PROBLEM), _PROBLEM)


class WebWorker(GeventWorker):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._connections = Counter[str]()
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
                    client.send(_TOO_MANY)
        finally:
            self._connections[name] -= 1
            if not self._connections[name]:
                del self._connections[name]

    def handle_request(
        self, listener: Any, request: Any, client: "TimedSocket", address: Any
    ) -> None:
        if _may_be_huge(request):
            # To keep the connection, gunicorn would parse all of a body that was refused.
            request.force_close()
            client.lingers = True
        try:
            super().handle_request(listener, request, client, address)
        finally:
            client.end_exchange()

    def timeout_ctx(self) -> AbstractContextManager[None]:
        """The socket has its own deadlines, which also cover the body."""
        return nullcontext()


def _may_be_huge(request: Any) -> bool:
    """A chunked body has no length to go by."""
    return bool(getattr(request.body.reader, "length", math.inf) > MAX_BODY_BYTES)


class TimedSocket:
    """A client's socket that hangs up on dawdling, and sends a head together with its body."""

    def __init__(self, client: socket.socket) -> None:
        self._client = client
        self._patience: float = REQUEST_SECONDS
        self._deadline: float | None = None
        self._head = b""
        self.lingers = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._client, name)

    def recv(self, size: int) -> bytes:
        self._flush()
        if self._deadline is not None:
            self._patience = self._deadline - time.monotonic()
            if self._patience <= 0:
                return b""
        self._client.settimeout(self._patience)
        try:
            data = self._client.recv(size)
        except TimeoutError:
            self._patience, self._deadline = 0, time.monotonic()
            return b""
        self._deadline = self._deadline or time.monotonic() + REQUEST_SECONDS
        return data

    def sendall(self, data: bytes) -> None:
        if data.startswith(b"HTTP/") and not self._head:
            self._head = data
        else:
            self._send(data)

    def end_exchange(self) -> None:
        self._flush()
        if self._patience > 0:
            self._patience, self._deadline = IDLE_SECONDS, None

    def close(self) -> None:
        with suppress(OSError):
            self._flush()
            if self.lingers:
                self._linger()
        self._client.close()

    def _linger(self) -> None:
        """Discard what is still coming: closing on it would reset the answer away."""
        self._client.shutdown(socket.SHUT_WR)
        self._patience = REQUEST_SECONDS
        while self.recv(MAX_BODY_BYTES):
            time.sleep(0.001)

    def _flush(self) -> None:
        if self._head:
            self._send(b"")

    def _send(self, data: bytes) -> None:
        head, self._head = self._head, b""
        self._client.settimeout(REQUEST_SECONDS)
        try:
            self._client.sendall(head + data)
        except TimeoutError:
            # gunicorn takes this one for a client that has left, and logs nothing.
            raise BrokenPipeError(errno.EPIPE, "The client stopped reading.") from None
