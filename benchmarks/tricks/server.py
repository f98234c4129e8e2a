"""The service's web process, with some speed tricks undone: `server PORT [TRICK]...`."""

import sys

from skipbo.server import garbage, tuning
from skipbo.server.web import OPTIONS, WebServer


def undo_batching():
    from redis import Redis

    from service.connections import clients

    replace(clients, "BatchingRedis", Redis)


def undo_shortcut():
    from service.web import app

    replace(app, "Shortcut", lambda flask: flask.wsgi_app)


def undo_plain_moves():
    from marshmallow import Schema

    from service.web.schemas.games import NewMove

    replace(NewMove, "load", Schema.load)


def replace(owner, name, plain):
    getattr(owner, name)  # A trick that was renamed must not seem to be worth nothing.
    setattr(owner, name, plain)


# These must wait until gevent has patched the forked process.
UNDO_IN_THE_APP = {
    "batching": undo_batching,
    "shortcut": undo_shortcut,
    "plain moves": undo_plain_moves,
}
UNDO_IN_THE_SERVER = {
    "fixed settings": (tuning, "fix_settings"),
    "one write": (tuning, "answer_in_one_write"),
    "less garbage": (garbage, "collect_less_garbage"),
}
TRICKS = (*UNDO_IN_THE_APP, *UNDO_IN_THE_SERVER)


class Server(WebServer):
    def __init__(self, port, *undone):
        self._undone = undone
        for trick in UNDO_IN_THE_SERVER.keys() & undone:
            replace(*UNDO_IN_THE_SERVER[trick], lambda *_: None)
        super().__init__({**OPTIONS, "bind": f"127.0.0.1:{port}"})

    def load(self):
        for trick in UNDO_IN_THE_APP.keys() & self._undone:
            UNDO_IN_THE_APP[trick]()
        return super().load()


if __name__ == "__main__":
    Server(*sys.argv[1:]).run()
