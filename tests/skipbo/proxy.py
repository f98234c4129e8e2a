"""A loopback proxy in front of a service, which spoils the next replies as it is told to."""

import json
import socket
import socketserver
import threading
from collections import deque
from contextlib import suppress


def problem(status, code, **headers):
    """A reply to give in the service's place."""
    body = json.dumps({"status": status, "code": code, "detail": "Not now."})
    return reply(status, body, **headers)


def reply(status, body, **headers):
    fields = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    head = f"HTTP/1.1 {status} X\r\n{fields}Connection: close\r\nContent-Length: {len(body)}"
    return f"{head}\r\n\r\n{body}".encode()


class Proxy(socketserver.ThreadingTCPServer):
    """Each of `faults` is a whole reply, or how many bytes of the real one get through."""

    daemon_threads = True

    def __init__(self, service_port):
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.service_port = service_port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.faults = deque()
        self.requests = []
        """The head of each."""
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Exchange(socketserver.StreamRequestHandler):
    """One request a connection."""

    def handle(self):
        lines = []
        while (line := self.rfile.readline()).strip():
            lines.append(line.decode())
        length = [line.split()[1] for line in lines if line.startswith("Content-Length")]
        body = self.rfile.read(int(length[0]) if length else 0)
        head = "".join(line for line in lines if not line.startswith("Connection"))
        self.server.requests.append(head)
        fault = self.server.faults.popleft() if self.server.faults else None
        with suppress(OSError):
            if isinstance(fault, bytes):
                self.wfile.write(fault)
            else:
                self._relay(f"{head}Connection: close\r\n\r\n".encode() + body, fault)

    def _relay(self, request, allowed):
        with socket.create_connection(("127.0.0.1", self.server.service_port)) as service:
            service.sendall(request)
            while data := service.recv(65536):
                self.wfile.write(data[:allowed])
                if allowed is not None and (allowed := allowed - len(data)) <= 0:
                    return
