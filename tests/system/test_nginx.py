"""The documented nginx example, in front of a real service."""

import shutil
import ssl
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest

from testbed.processes import ROOT, Process, Service, free_port, lacking, wait_until
from tests.system.table import Table

KEY = "an-operators-key"
STREAM = {"Accept": "text/event-stream"}
MAIN = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{ {temporary} {site} }}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("nginx")


@pytest.fixture(scope="module")
def through_nginx(folder):
    """Makes clients, each with its own address."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx or sys.platform != "linux":
        lacking("nginx, on Linux")
    request = (
        "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=test"
    )
    command = ["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    flags = ["--trusted-proxy", "127.0.0.1", "--max-streams", 1]
    port = free_port()

    def client(address, **options):
        trust = ssl.create_default_context(cafile=folder / "certificate.pem")
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        url = f"https://127.0.0.1:{port}"
        return httpx.Client(base_url=url, transport=transport, timeout=60, **options)

    def is_up():
        with suppress(httpx.ConnectError), client("127.0.0.2") as probe:
            return probe.get("/healthz").is_success

    with Service(folder / "data", *flags, workers=0, env={"SKIPBO_OPERATOR_KEYS": KEY}) as service:
        site = (ROOT / "docs/nginx.conf").read_text().replace(":8000", f":{service.port}")
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
        site = site.replace("/etc/skipbo", str(folder)).replace("/var/log/nginx", str(folder))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(MAIN.format(temporary=temporary, site=site))
        with Process([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]):
            wait_until(is_up)
            yield client


@pytest.fixture
def table(through_nginx):
    with through_nginx("127.0.0.2", headers={"Operator-Key": KEY}) as client:
        yield Table(client)


def test_each_event_comes_through_as_it_happens_and_no_ticket_is_logged(
    through_nginx, table, folder
):
    ticket = table.client.post(f"{table.path}/tickets", headers=table.headers).json()["ticket"]
    path = f"{table.path}/events?ticket={ticket}"

    with through_nginx("127.0.0.3") as client, client.stream("GET", path, headers=STREAM) as stream:
        lines = stream.iter_lines()
        assert "id: 1" in lines
        table.move(table.get())
        assert "id: 2" in lines

    wait_until(lambda: f"{table.path}/events" in (folder / "skipbo.log").read_text())
    assert ticket not in (folder / "skipbo.log").read_text()


def test_limits_go_by_the_clients_real_address(through_nginx, table):
    path = f"{table.path}/events"

    with (
        through_nginx("127.0.0.4") as one,
        through_nginx("127.0.0.5") as another,
        one.stream("GET", path, headers=STREAM),
    ):
        assert (
            one.get(f"{path}?wait=1", headers={"X-Forwarded-For": "127.0.0.6"}).status_code == 429
        )
        assert another.get(f"{path}?wait=0.01").status_code == 200
