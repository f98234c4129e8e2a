"""A TCP proxy on loopback that can lose a reply."""

import selectors
import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, upstream: str | int) -> None:
        self.upstream = upstream
        """A Unix socket's path, or a port on loopback. New connections follow a change."""
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._lock = threading.Lock()
        self._cuts: list[tuple[bytes, threading.Event]] = []

    def __enter__(self) -> "Proxy":
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def cut_reply_to(self, marker: bytes) -> threading.Event:
        """Pass on the next request that holds these bytes, and hang up in place of its reply."""
        done = threading.Event()
        with self._lock:
            self._cuts.append((marker, done))
        return done

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._relay, args=[client], daemon=True).start()

    def _relay(self, client: socket.socket) -> None:
        target = self.upstream
        is_local = isinstance(target, str)
        server = socket.socket(socket.AF_UNIX if is_local else socket.AF_INET)
        cut = None
        with client, server, selectors.DefaultSelector() as ends, suppress(OSError):
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            server.connect(target if is_local else ("127.0.0.1", target))
            ends.register(client, selectors.EVENT_READ, server)
            ends.register(server, selectors.EVENT_READ, client)
            while True:
                (ready, _), *_ = ends.select()
                data = ready.fileobj.recv(65536)
                if not data or (cut and ready.fileobj is server):
                    break
                if ready.fileobj is client:
                    cut = cut or self._take_cut(data)
                ready.data.sendall(data)
        if cut:
            cut.set()

    def _take_cut(self, request: bytes) -> threading.Event | None:
        with self._lock:
            for place, (marker, _) in enumerate(self._cuts):
                if marker in request:
                    return self._cuts.pop(place)[1]
        return None
