"""The documented nginx example, as a process."""

import shutil
import ssl
import subprocess
import sys
from contextlib import suppress

import httpx

from testbed.processes import ROOT, Process, free_port, lacking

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


def make_certificate(folder):
    request = (
        "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=test"
    )
    command = ["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"
