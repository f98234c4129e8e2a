"""A minimal HTTP/1.1 client. A full one would take more of the two cores than the server does."""

import asyncio
import re

import orjson

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Connection(asyncio.Protocol):
    """One request at a time, on one kept-alive socket."""

    @classmethod
    async def to(cls, port):
        _, connection = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        return connection

    def connection_made(self, transport):
        self._transport, self._received, self._answer = transport, b"", None

    def data_received(self, data):
        self._received += data
        head, blank_line, body = self._received.partition(b"\r\n\r\n")
        if blank_line and len(body) >= int(_LENGTH.search(head)[1]):
            self._received = b""
            self._answer.set_result((int(head[9:12]), body))

    def connection_lost(self, error):
        if self._answer and not self._answer.done():
            self._answer.set_exception(error or ConnectionResetError())

    async def request(self, path, token=None, body=None):
        """GET, or POST if there is a body. Anything but success stops the benchmark."""
        data = b"" if body is None else orjson.dumps(body)
        lines = [f"{'POST' if data else 'GET'} {path} HTTP/1.1", "Host: 127.0.0.1"]
        if token:
            lines.append(f"Authorization: Bearer {token}")
        if data:
            lines += ["Content-Type: application/json", f"Content-Length: {len(data)}"]
        self._answer = asyncio.get_running_loop().create_future()
        self._transport.write("\r\n".join(lines).encode() + b"\r\n\r\n" + data)
        status, answer = await self._answer
        if status >= 300:
            raise RuntimeError(f"{path} answered {status}: {answer.decode()}")
        return orjson.loads(answer)

    def close(self):
        self._transport.close()
