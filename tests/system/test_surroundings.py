"""What the processes take from the machine around them, and what they show to it."""

import resource
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from testbed.processes import SKIPBO, RedisServer, Service, free_port, lacking
from tests.system.table import Table


@pytest.mark.parametrize(
    "program", [SKIPBO, [Path(sys.executable).with_name("skipbo")]], ids=["module", "script"]
)
def test_it_runs_from_a_folder_with_packages_of_the_same_names(tmp_path, program):
    stranger = "raise SystemExit('the working directory was imported')"
    for name in ("domain", "service", "workers", "redis", "click"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text(stranger)
    (tmp_path / "gunicorn.conf.py").write_text(stranger)

    with Service("data", cwd=tmp_path, program=program) as service, service.client() as client:
        assert Table(client).play_to_the_end()["result"]
    assert (tmp_path / "data/redis").is_dir()


@pytest.fixture
def guarded_redis_url(tmp_path):
    """A Redis behind TLS, which works under gevent only if ssl was patched in time."""
    if not shutil.which("openssl"):
        lacking("openssl")
    key, cert, port = tmp_path / "key.pem", tmp_path / "cert.pem", free_port()
    request = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=redis"]
    request += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert]
    subprocess.run(request, check=True, capture_output=True)
    flags = ["--bind", "127.0.0.1", "--tls-port", port, "--tls-auth-clients", "no"]
    flags += ["--tls-key-file", key, "--tls-cert-file", cert, "--requirepass", "hunter2"]
    with RedisServer(tmp_path, *flags):
        yield f"rediss://:hunter2@127.0.0.1:{port}?ssl_ca_certs={cert}"


def test_tls_works_and_the_password_reaches_no_command_line_or_log(tmp_path, guarded_redis_url):
    env = {"SKIPBO_REDIS_URL": guarded_redis_url}
    with Service(tmp_path, env=env) as service, service.client() as client:
        assert Table(client).play_to_the_end()["result"]
        assert service.descendants("skipbo worker")
        assert not service.descendants("hunter2")
    assert "hunter2" not in service.output


def test_an_ordinary_run_logs_no_request_and_no_warning(tmp_path):
    with Service(tmp_path) as service, service.client() as client:
        table = Table(client)
        table.play_to_the_end()
        client.close()
        assert service.stop() == 0
    for noise in (table.path, "Warning", "WARNING", "ERROR", "Traceback"):
        assert noise not in service.output


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux to see the limit")
def test_a_low_limit_on_open_files_is_raised(tmp_path):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    program = ["sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", *SKIPBO]
    with Service(tmp_path, workers=0, program=program) as service:
        web = service.descendants("skipbo.server.web")
        assert {process.rlimit(resource.RLIMIT_NOFILE)[0] for process in web} == {min(hard, 65_536)}
