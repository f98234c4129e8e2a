import os

import redis

from skipbo.server.redis_binary import REDIS_VERSION
from testbed.processes import RedisServer


def test_it_syncs_every_write_never_evicts_and_has_no_port(service):
    wanted = {
        "appendonly": "yes",
        "appendfsync": "always",
        "maxmemory-policy": "noeviction",
        "port": "0",
    }
    with redis.Redis.from_url(service.redis_url, decode_responses=True) as client:
        assert client.config_get(*wanted) == wanted
        if "SKIPBO_REDIS_BINARY" not in os.environ:
            assert client.info()["redis_version"] == REDIS_VERSION


def test_it_opens_after_a_write_that_a_crash_cut_short(tmp_path):
    with RedisServer(tmp_path) as server, redis.Redis.from_url(server.url) as client:
        client.set("kept", "whole")
        client.set("torn", "whole")
        server.kill()
        (journal,) = tmp_path.glob("appendonlydir/*.incr.aof")
        os.truncate(journal, journal.stat().st_size - 4)

        server.start()

        assert client.mget("kept", "torn") == [b"whole", None]
