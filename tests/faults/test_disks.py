"""Disks that are really full, or really read-only: small ones, mounted for one process alone."""

import shlex
import subprocess
from pathlib import Path

import pytest

from testbed.processes import SKIPBO, Process, Service, wait_until
from tests.faults.folders import contents, file_of, opened

FULL = "No space left on device"
GAME = {"seats": [{"name": "Ann"}, {"name": "Bo"}], "public": True}


def after_mounting(*mount, then="true"):
    """`skipbo`, in a namespace of its own, which takes no special rights."""
    script = f'mount {shlex.join(map(str, mount))} && {then} && exec "$@"'
    words = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
    if subprocess.run(["env", *words, "true"], capture_output=True).returncode:
        pytest.skip("needs Linux's user namespaces")
    return [*words, *SKIPBO]


def small_disk(folder, then="true"):
    return after_mounting("-t", "tmpfs", "-o", "size=2m", "tmpfs", folder, then=then)


def run(command):
    process = Process(command).spawn()
    return process.wait(), process.output


def test_a_start_on_a_full_disk_names_the_cause(tmp_path):
    program = small_disk(tmp_path, then=f"head -c 2M /dev/zero > {tmp_path}/filler")

    status, output = run(Service(tmp_path / "data", workers=0, program=program).command)

    assert (status, output) == (1, f"Error: Redis cannot write to {tmp_path}/data: {FULL}.\n")


def test_a_disk_that_fills_is_named_and_loses_no_answered_move(tmp_path):
    service = Service(tmp_path / "data", workers=0, program=small_disk(tmp_path))
    with service, service.client() as client:
        answered = [client.post("/v1/games", json=GAME).json()]
        filler = Path(f"/proc/{service.popen.pid}/root{tmp_path}/filler")
        with pytest.raises(OSError, match=FULL):
            filler.write_bytes(bytes(2**21))

        for _ in range(100):
            response = client.post("/v1/games", json=GAME)
            if response.status_code != 201:
                break
            answered.append(response.json())
        assert response.status_code == 503
        wait_until(lambda: f"cannot write to {tmp_path}/data: {FULL}" in service.output)

        filler.unlink()

        wait_until(lambda: client.get("/healthz").is_success)
        for game in answered:
            assert client.get(f"/v1/games/{game['id']}").status_code == 200
        assert client.post("/v1/games", json=GAME).status_code == 201


def test_a_backup_that_outgrows_a_limit_says_so_and_leaves_nothing(tmp_path):
    with opened(tmp_path / "data") as api:
        api.redis.set("padding", "x" * 100_000)
    limited = ["sh", "-c", 'ulimit -f 64 && exec "$@"', "sh", *SKIPBO]

    status, output = run([*limited, "backup", tmp_path / "copy", "--data-dir", tmp_path / "data"])

    assert (status, "File too large" in output) == (1, True)
    assert [entry.name for entry in tmp_path.iterdir()] == ["data"]


def test_a_read_only_backup_is_verified_but_not_rebuilt(tmp_path):
    with opened(tmp_path) as api:
        api.create().step()
    before = contents(tmp_path)
    verify = [
        *after_mounting("-o", "bind,ro", tmp_path, tmp_path),
        "verify",
        "--data-dir",
        tmp_path,
    ]

    status, output = run(verify)
    assert (status, output[:19]) == (0, "Streams checked: 1.")
    status, output = run([*verify, "--rebuild"])
    assert (status, "Read-only file system" in output) == (1, True)
    assert contents(tmp_path) == before

    file_of(tmp_path, "incr.aof").unlink()
    assert f"The data folder {tmp_path} is damaged" in run(verify)[1]
