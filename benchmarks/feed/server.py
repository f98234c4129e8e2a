"""The service's web process, making no feed items: `server PORT`."""

import sys
from dataclasses import replace

from skipbo.server.web import OPTIONS, WebServer


class Server(WebServer):
    def load(self):
        from service import backend  # Only once gevent has patched the forked process.

        backend.GAMES = replace(backend.GAMES, feed_items=lambda *_: ())
        return super().load()


if __name__ == "__main__":
    Server({**OPTIONS, "bind": f"127.0.0.1:{sys.argv[1]}"}).run()
