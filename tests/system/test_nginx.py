"""The documented nginx example, in front of a real service."""

import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, suppress

import httpx
import pytest

from testbed.processes import ROOT, Process, Service, free_port, lacking, wait_until
from tests.system.table import Table

KEY = "an-operators-key"
STREAM = {"Accept": "text/event-stream"}
USUAL_LIMIT_ON_FILES = ("prlimit", "--nofile=1024:")


class Nginx(Process):
    """The example with this machine's paths and ports, one worker, and a port without TLS."""

    def __init__(self, folder, certificate, upstream_port):
        program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        if not program or sys.platform != "linux":
            lacking("nginx, on Linux")
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate = certificate
        self.trust = ssl.create_default_context(cafile=certificate)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        text = (ROOT / "docs/nginx.conf").read_text()
        for theirs, ours in {
            "user www-data": "daemon off",
            "processes auto": "processes 1",
            "http {": "http {" + "".join(f"{kind}_temp_path {kind};" for kind in kinds),
            ":8000": f":{upstream_port}",
            "listen 443": f"listen 127.0.0.1:{self.plain_port}; listen 127.0.0.1:{self.port}",
            "/etc/skipbo": certificate.parent,
            "/var/log/nginx": folder,
            "/run/": f"{folder}/",
        }.items():
            text = text.replace(theirs, str(ours))
        (folder / "nginx.conf").write_text(text)
        flags = ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        super().__init__([*USUAL_LIMIT_ON_FILES, program, *flags])

    def is_ready(self):
        with suppress(httpx.ConnectError), self.client("127.0.0.2") as probe:
            return probe.get("/healthz")

    def client(self, address, **options):
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=60, **options)

    def logs(self):
        return self.output + "".join(file.read_text() for file in self.folder.glob("*.log"))


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificate")
    request = (
        "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=test"
    )
    command = ["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"


@pytest.fixture(scope="module")
def nginx(tmp_path_factory, certificate):
    folder = tmp_path_factory.mktemp("nginx")
    flags = ["--trusted-proxy", "127.0.0.1", "--max-streams", 1]
    with (
        Service(folder / "data", *flags, workers=0, env={"SKIPBO_OPERATOR_KEYS": KEY}) as service,
        Nginx(folder, certificate, service.port) as nginx,
    ):
        yield nginx


@pytest.fixture
def table(nginx):
    with nginx.client("127.0.0.2", headers={"Operator-Key": KEY}) as client:
        yield Table(client)


def test_each_event_comes_through_as_it_happens_and_no_ticket_is_logged(nginx, table):
    ticket = table.client.post(f"{table.path}/tickets", headers=table.headers).json()["ticket"]
    path = f"{table.path}/events?ticket={ticket}"

    with nginx.client("127.0.0.3") as client, client.stream("GET", path, headers=STREAM) as stream:
        lines = stream.iter_lines()
        assert "id: 1" in lines
        table.move(table.get())
        assert "id: 2" in lines

    wait_until(lambda: f"{table.path}/events" in nginx.logs())
    assert ticket not in nginx.logs()


def test_limits_go_by_the_clients_real_address(nginx, table):
    path = f"{table.path}/events"

    with (
        nginx.client("127.0.0.4") as one,
        nginx.client("127.0.0.5") as another,
        one.stream("GET", path, headers=STREAM),
    ):
        assert (
            one.get(f"{path}?wait=1", headers={"X-Forwarded-For": "127.0.0.6"}).status_code == 429
        )
        assert another.get(f"{path}?wait=0.01").status_code == 200


def test_it_holds_more_streams_than_the_usual_limits_allow(nginx, table):
    ask = (
        f"GET {table.path}/events HTTP/1.1\r\nHost: test\r\nOperator-Key: {KEY}\r\n"
        "Accept: text/event-stream\r\n\r\n"
    )
    with ExitStack() as stack:
        streams = []
        for _ in range(520):  # Two files each.
            stream = socket.create_connection(("127.0.0.1", nginx.plain_port), 60)
            streams.append(stack.enter_context(stream))
            stream.sendall(ask.encode())

        assert {stream.recv(12) for stream in streams} == {b"HTTP/1.1 200"}


def test_it_speaks_http_2(nginx):
    curl = ["curl", "-s", "--noproxy", "*", "--cacert", nginx.certificate, "-w", "%{http_version}"]

    assert subprocess.check_output([*curl, f"{nginx.url}/healthz"]) == b'{"status":"ok"}\n2'


def test_no_ticket_is_logged_while_the_service_is_down(tmp_path, certificate):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with Nginx(tmp_path, certificate, not_listening.getsockname()[1]) as nginx:
            with nginx.client("127.0.0.2") as client:
                assert client.get("/v1/games/1/events?ticket=sesame").status_code == 502
            wait_until(lambda: '/events" 502' in nginx.logs())

    assert "sesame" not in nginx.logs()
