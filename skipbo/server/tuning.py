"""Speed tricks, which a reader can skip: the server answers the same without them.

`python -m benchmarks.tricks` measures them.
"""

import time
from email.utils import formatdate
from functools import lru_cache

from gunicorn import util
from gunicorn.config import Config
from gunicorn.http import wsgi


def fix_settings(config: Config) -> None:
    """gunicorn reads dozens of settings for each request, each through a slow `__getattr__`."""
    vars(config).update(
        (name, setting.get())
        for name, setting in config.settings.items()
        if not hasattr(Config, name)
    )


def answer_in_one_write() -> None:
    """gunicorn works out the date anew for each answer, and writes its head and its body apart."""
    wsgi.Response = _OneWriteResponse
    util.http_date = lambda moment=None: _http_date(int(moment or time.time()))


@lru_cache(maxsize=1)
def _http_date(second: int) -> str:
    return formatdate(second, usegmt=True)


class _OneWriteResponse(wsgi.Response):  # type: ignore[misc]
    headers_sent: bool

    def write(self, body: bytes) -> None:
        if self.headers_sent or len(body) != self.response_length or self.req.method == "HEAD":
            super().write(body)
            return
        head = [*self.default_headers(), *(f"{name}: {text}\r\n" for name, text in self.headers)]
        self.headers_sent, self.sent = True, len(body)
        self.sock.sendall("".join([*head, "\r\n"]).encode("latin-1") + body)
