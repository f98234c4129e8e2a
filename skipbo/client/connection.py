"""HTTP with retries. Every request that the client makes is one that can safely be repeated."""

import json
import re
import secrets
import time
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from typing import Any

import httpx

from .backoff import Backoff
from .errors import NotFoundError, UnauthorizedError, UnavailableError, error_in

# Three of a stream's heartbeats, so that a connection that died in silence is noticed.
_READ_SECONDS = 35.0
_CONNECT_SECONDS = 10.0
# An address that has never answered is more likely mistyped than restarting.
_FIRST_CONTACT_SECONDS = 1.0
_RESUME_SECONDS = 0.25
_EVENT_STREAM = "text/event-stream"
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


class Connection:
    def __init__(self, server: str, operator_key: str | None, retry_seconds: float) -> None:
        url = server_url(server)
        self.server = str(url).rstrip("/")
        self.operator_key = operator_key
        self._retry_seconds = retry_seconds
        self._has_connected = False
        self._http = httpx.Client(
            base_url=url,
            limits=httpx.Limits(max_connections=None),
            # A proxy from the environment would reach its own loopback, not ours.
            trust_env=url.host not in _LOOPBACK,
        )

    def close(self) -> None:
        self._http.close()

    def get(self, path: str, token: str | None = None, **query: Any) -> Any:
        return self._json(self._request("GET", path, token, query))

    def post(self, path: str, token: str | None, **body: Any) -> Any:
        """For what the server already does only once, such as a move at a version."""
        return self._json(self._request("POST", path, token, {}, _given(body)))

    def make(self, path: str, token: str | None, body: Any, key: str | None = None) -> Any:
        """For what makes something, and so needs an Idempotency-Key to happen only once."""
        request = self._request("POST", path, token, {}, body)
        request.headers["Idempotency-Key"] = key or secrets.token_hex(16)
        return self._json(request)

    def delete(self, path: str, token: str | None) -> None:
        with suppress(NotFoundError):  # What a repeat is told.
            self._send(self._request("DELETE", path, token, {}))

    def create(self, path: str, **body: Any) -> Any:
        """For what a public server lets only its operator make."""
        return self.make(path, self.operator_key, _given(body))

    def stream(
        self, path: str, token: str | None, after: int, **query: Any
    ) -> Generator[Any, None, None]:
        """Each event after a version, once, over as many connections as that takes."""
        while True:
            request = self._request("GET", path, token, {**query, "after": after})
            request.headers["Accept"] = _EVENT_STREAM
            resumed_at = after
            with closing(self._send(request, stream=True)) as response:
                if response.status_code == httpx.codes.NO_CONTENT:
                    return
                with suppress(httpx.RequestError):
                    if not response.headers.get("Content-Type", "").startswith(_EVENT_STREAM):
                        response.read()
                        raise error_in(response)
                    for event in _events_in(response.iter_bytes()):
                        after = event["version"]
                        yield event
            if after == resumed_at:
                time.sleep(_RESUME_SECONDS)

    def _request(
        self, method: str, path: str, token: str | None, query: Mapping[str, Any], body: Any = None
    ) -> httpx.Request:
        return self._http.build_request(
            method,
            path,
            params=_given(query),
            json=body,
            headers={} if token is None else {"Authorization": _bearer(token)},
            timeout=httpx.Timeout(_READ_SECONDS + query.get("wait", 0), connect=_CONNECT_SECONDS),
        )

    def _json(self, request: httpx.Request) -> Any:
        response = self._send(request)
        try:
            return response.json()
        except ValueError:
            raise error_in(response) from None

    def _send(self, request: httpx.Request, *, stream: bool = False) -> httpx.Response:
        backoff = Backoff()
        while True:
            try:
                response = self._http.send(request, stream=stream)
                self._has_connected = True
                if response.is_success:
                    return response
                response.read()
            except httpx.RequestError as failure:
                self._outlast(failure, backoff)
                continue
            error = error_in(response)
            if not isinstance(error, UnavailableError):
                raise error
            backoff.wait(error, self._retry_seconds, _retry_after(response))

    def _outlast(self, failure: httpx.RequestError, backoff: Backoff) -> None:
        if not isinstance(failure, httpx.ConnectError | httpx.ConnectTimeout):
            self._has_connected = True
        seconds = self._retry_seconds
        if not self._has_connected:
            seconds = min(seconds, _FIRST_CONTACT_SECONDS)
        cause = re.sub(r"^\[Errno -?\d+\] ", "", str(failure)) or type(failure).__name__
        detail = f"Cannot reach {self.server}: {cause.rstrip('.')}."
        backoff.wait(UnavailableError(detail, "unreachable"), seconds)


def server_url(server: str) -> httpx.URL:
    """Raises ValueError, without quoting what may hold a password."""
    with suppress(httpx.InvalidURL):
        url = httpx.URL(server.strip())
        is_plain = not (url.userinfo or url.query or url.fragment) and (url.port or 0) < 2**16
        if url.scheme in ("http", "https") and url.host and is_plain:
            return url
    raise ValueError("A server's address is http://HOST[:PORT][/PATH], or the same with https.")


def path_of(collection: str, id: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", id):
        raise NotFoundError(f"{id[:80]!r} is not an id.", "not_found")
    return f"/v1/{collection}/{id}"


def _bearer(token: str) -> str:
    """Checked here, since the HTTP library's refusal would quote the secret."""
    if not re.fullmatch(r"[!-~]+", token.strip()):
        raise UnauthorizedError("A token or key is one word of ASCII text.", "unauthorized")
    return f"Bearer {token.strip()}"


def _given(fields: Mapping[str, Any]) -> dict[str, Any]:
    """None leaves a field to the server's default."""
    return {name: value for name, value in fields.items() if value is not None}


def _retry_after(response: httpx.Response) -> float:
    seconds = response.headers.get("Retry-After", "")
    return float(seconds) if seconds.isdecimal() else 0


def _events_in(chunks: Iterable[bytes]) -> Iterator[Any]:
    """The data of each server-sent event. One that is cut short is dropped."""
    rest = b""
    data: list[bytes] = []
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            if line.startswith(b"data:"):
                data.append(line.removeprefix(b"data:"))
            elif data and not line.strip():
                yield json.loads(b"\n".join(data))
                data = []
