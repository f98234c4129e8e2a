import pytest

from skipbo.errors import CommandError
from skipbo.server import redis_check
from skipbo.server.redis_check import check_redis_urls
from testbed.processes import RedisServer, free_port


def complaint(url, queue_url=None):
    with pytest.raises(CommandError) as refusal:
        check_redis_urls({"redis_url": url, "queue_url": queue_url})
    return refusal.value.message


@pytest.mark.parametrize(
    "url",
    [
        "",
        "hunter2",
        "127.0.0.1:{port}",
        "http://:hunter2@127.0.0.1:{port}",
        "redis://:hunter2",
        "redis://:hunter2@",
        "redis://:hunter2@127.0.0.1:port",
        "redis://:hunter2@127.0.0.1:99999",
        "redis://:hunter2@[::1",
        "redis://:hunter2@127.0.0.1:{port}/games",
        "redis://:hunter2/x@127.0.0.1:{port}",
        "redis://:hunter2#x@127.0.0.1:{port}",
        "redis://127.0.0.1:{port}/hunter2@127.0.0.1",
        "redis://127.0.0.1:{port}?hunter2@127.0.0.1",
        "redis://127.0.0.1:{port}?hunter2=x",
        "redis://127.0.0.1:{port}?db=hunter2",
        "unix://",
        "unix://relative/hunter2.sock",
        "unix://:/hunter2@/nowhere.sock",
    ],
)
def test_a_malformed_url_is_refused_without_quoting_it(url):
    message = complaint(url.format(port=free_port()))
    assert message.startswith("--redis-url is not a Redis URL")
    assert "hunter2" not in message


@pytest.mark.parametrize(
    ("url", "place"),
    [
        ("redis://ann:hunter2@127.0.0.1:{port}/3", "127.0.0.1:{port}"),
        ("redis://:hunter2@x@127.0.0.1:{port}", "127.0.0.1:{port}"),
        ("rediss://127.0.0.1:{port}?password=hunter2", "127.0.0.1:{port}"),
        ("unix://:hunter2@{folder}/none.sock", "{folder}/none.sock"),
    ],
)
def test_an_unreachable_redis_is_named_by_its_place_alone(url, place, tmp_path):
    blanks = {"port": free_port(), "folder": tmp_path}
    message = complaint(url.format(**blanks))
    assert message.startswith(f"Cannot reach Redis at {place.format(**blanks)} (--redis-url): ")
    assert "hunter2" not in message


def test_the_queues_redis_is_checked_too(redis_url):
    assert "(--queue-url)" in complaint(redis_url, f"redis://127.0.0.1:{free_port()}")


def test_a_redis_that_is_too_old_is_refused(redis_url, monkeypatch):
    monkeypatch.setattr(redis_check, "OLDEST_MAJOR_VERSION", 100)
    assert complaint(redis_url).endswith("skipbo needs 100.0 or newer.")


def test_a_wrong_or_missing_password_is_told_from_an_absent_server(tmp_path):
    with RedisServer(tmp_path, "--requirepass", "right", persistent=False) as server:
        check_redis_urls({"redis_url": f"{server.url}?password=right", "queue_url": None})
        for url in (server.url, f"{server.url}?password=hunter2"):
            assert complaint(url).endswith("refuses the user name or password in --redis-url.")
