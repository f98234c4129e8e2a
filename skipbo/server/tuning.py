"""Speed tricks, which a reader can skip: the server answers the same without them.

`python -m benchmarks.tricks` measures them.
"""

import gc
import time
from email.utils import formatdate
from functools import lru_cache

from gunicorn import util
from gunicorn.config import Config
from gunicorn.http import wsgi

_LONGEST_JOINED_BODY = 64 * 1024
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def fix_settings(config: Config) -> None:
    """gunicorn reads dozens of settings for each request, each through a slow `__getattr__`."""
    vars(config).update(
        (name, setting.get())
        for name, setting in config.settings.items()
        if not hasattr(Config, name)
    )


def answer_in_one_write() -> None:
    wsgi.Response = _OneWriteResponse
    util.http_date = lambda moment=None: _http_date(int(moment or time.time()))


@lru_cache(maxsize=1)
def _http_date(second: int) -> str:
    return formatdate(second, usegmt=True)


def collect_less_garbage() -> None:
    """Call this once all is imported, which the collector then need not go through again."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


class _OneWriteResponse(wsgi.Response):  # type: ignore[misc]
    """gunicorn writes a head and its body apart, which wakes the client twice."""

    headers_sent: bool

    def write(self, body: bytes) -> None:
        is_whole = not self.headers_sent and len(body) == self.response_length
        if not is_whole or self.req.method == "HEAD" or len(body) > _LONGEST_JOINED_BODY:
            super().write(body)
            return
        head = [*self.default_headers(), *(f"{name}: {text}\r\n" for name, text in self.headers)]
        self.headers_sent, self.sent = True, len(body)
        self.sock.sendall("".join([*head, "\r\n"]).encode("latin-1") + body)
