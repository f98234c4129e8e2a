"""A webhook receiver on loopback, which checks each signature as an app would."""

import threading
import time
from base64 import b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

SECRET = f"whsec_{b64encode(b'a secret for tests, and for no other use').decode()}"


class Receiver(ThreadingHTTPServer):
    """`answer` takes an item and gives a status, or a status and headers."""

    request_queue_size = 128

    def __init__(self, answer=lambda _: 204):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.answer = answer
        self.tries = []
        """For each request: when it came, and its body."""
        self.taken = []
        """The items that were answered with a 2xx."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def environment(self):
        return {"SKIPBO_WEBHOOK_URL": self.url, "SKIPBO_WEBHOOK_SECRET": SECRET}

    def distinct(self):
        """What was taken, less the repeats."""
        return list({item["id"]: item for item in list(self.taken)}.values())


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        if len(sent := self.rfile.read(length)) < length:
            return  # The sender was killed.
        body = Webhook(SECRET).verify(sent, dict(self.headers))
        assert self.headers["webhook-id"] == body["data"]["id"]
        self.server.tries.append((time.monotonic(), body))
        answer = self.server.answer(body["data"])
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        if status < 300:
            self.server.taken.append(body["data"])
        self.send_response(status)
        for name, value in {"Content-Length": 0, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
