"""What the processes take from the machine around them, and what they show to it."""

import resource
import sys
from pathlib import Path

import psutil
import pytest

from tests.support.processes import SKIPBO, RedisServer, Service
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


def test_a_password_reaches_no_command_line_and_no_log(tmp_path):
    with RedisServer(tmp_path, "--requirepass", "hunter2") as server:
        env = {"SKIPBO_REDIS_URL": f"{server.url}?password=hunter2"}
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
        web = service.descendants("skipbo.launch.web")
        assert {process.rlimit(resource.RLIMIT_NOFILE)[0] for process in web} == {min(hard, 65_536)}
