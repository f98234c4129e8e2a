"""Every test in this folder runs on one Redis, and again on a three-node cluster."""

import pytest

from tests.support.api import Api
from tests.support.topologies import RedisCluster


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture(params=["one Redis", "cluster"])
def topology(request):
    """The cluster, or None for one Redis."""
    return request.getfixturevalue("cluster") if request.param == "cluster" else None


@pytest.fixture
def servers(topology, redis_url):
    """The URL of each server that holds games."""
    return [node.url for node in topology.masters] if topology else [redis_url]


@pytest.fixture
def api(topology, redis_url):
    with Api(topology.url if topology else redis_url, queue_url=redis_url) as api:
        api.redis.flushall()
        api.backend.jobs.turns.connection.flushall()
        yield api
