"""Whatever keeps the service from starting is one line and a failing exit status."""

import socket

import pytest

from testbed.processes import SKIPBO, Process, RedisServer, free_port


def refusal(*arguments, env=None):
    process = Process([*SKIPBO, *arguments], env=env).spawn()
    assert process.wait() == 1, process.output
    (line,) = process.output.splitlines()
    assert line.startswith("Error: ")
    return line


@pytest.fixture
def serve(tmp_path):
    """Later flags win, so a test can name its own port or folder."""
    return ["serve", "--port", 0, "--data-dir", tmp_path / "data"]


def test_a_busy_port(serve):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} of 127.0.0.1 is in use" in refusal(*serve, "--port", port)


def test_a_host_that_is_no_name(serve):
    assert r"--host a..\x1b\n is not an address" in refusal(*serve, "--host", "a..\x1b\n")


def test_a_data_folder_in_use(serve, service):
    assert f"{service.data_dir} is in use" in refusal(*serve, "--data-dir", service.data_dir)
    with service.client() as client:
        assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize("folder", ["file", "file/data"])
def test_a_data_folder_that_cannot_be_written(serve, tmp_path, folder):
    (tmp_path / "file").touch()
    line = refusal(*serve, "--data-dir", tmp_path / folder)
    assert f"Cannot write to the data folder {tmp_path / folder}" in line


def test_a_failed_download(serve, tmp_path):
    dead_proxy = f"http://127.0.0.1:{free_port()}"
    offline = dict.fromkeys(("HTTPS_PROXY", "https_proxy"), dead_proxy)
    offline |= dict.fromkeys(("NO_PROXY", "no_proxy", "SKIPBO_REDIS_BINARY"), "")
    empty_cache = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    line = refusal(*serve, env=offline | empty_cache)
    assert "Cannot download redis-server" in line
    assert "--redis-binary" in line


@pytest.mark.parametrize(
    ("content", "mode", "words"),
    [
        ("#!/bin/sh\n", 0o600, "does not exist or is not executable"),
        ("\0", 0o700, "does not run"),
        ("#!/bin/sh\necho something else\n", 0o700, "is not a working redis-server"),
        ("#!/bin/sh\necho Redis server v=6.0.16\n", 0o700, "is version 6.0.16; skipbo needs 7.0"),
    ],
)
def test_a_bad_redis_binary(serve, tmp_path, content, mode, words):
    binary = tmp_path / "redis-server"
    binary.write_text(content)
    binary.chmod(mode)
    assert f"{binary} {words}" in refusal(*serve, env={"SKIPBO_REDIS_BINARY": str(binary)})


def test_damaged_files_which_are_left_as_they_are(serve, tmp_path):
    RedisServer(tmp_path / "data/redis").start().stop()
    (journal,) = tmp_path.glob("data/redis/appendonlydir/*.incr.aof")
    journal.write_text("damaged\n")
    assert f"is damaged: {journal.name}" in refusal(*serve)
    assert journal.read_text() == "damaged\n"


@pytest.mark.parametrize("command", ["serve", "worker"])
@pytest.mark.parametrize(
    ("scheme", "words"), [("redis", "Cannot reach Redis at 127.0.0.1:"), ("ftp", "not a Redis URL")]
)
def test_a_bad_or_unreachable_redis_url(command, scheme, words):
    line = refusal(command, "--redis-url", f"{scheme}://:hunter2@127.0.0.1:{free_port()}")
    assert words in line
    assert "hunter2" not in line


def test_an_origin_that_no_browser_would_send(serve):
    assert "example.org is not an origin" in refusal(*serve, "--cors-origin", "example.org")


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_a_webhook_url_with_no_secret(command):
    flags = ("--redis-url", "junk", "--webhook-url", "http://127.0.0.1/")
    assert "--webhook-url needs SKIPBO_WEBHOOK_SECRET" in refusal(command, *flags)


def test_a_worker_with_no_redis_url():
    assert "needs --redis-url" in refusal("worker")


def test_a_clients_variable_is_not_silently_taken_for_the_servers_keys(serve):
    flags = ("--open-to-anyone", "--redis-url", "junk")
    process = Process([*SKIPBO, *serve, *flags], env={"SKIPBO_OPERATOR_KEY": "k" * 16}).spawn()
    process.wait()
    assert "The service reads SKIPBO_OPERATOR_KEYS" in process.output
