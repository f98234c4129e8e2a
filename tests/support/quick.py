"""The plugin behind `scripts/test --quick`: no compiling, whole service, cluster or browser.

A test that asks for a service or for compiled code is skipped there and then, so a new one needs
no mark.
"""

import os

import pytest

LEFT_OUT = (
    "browser",
    "faults",
    "scale",
    "service/web/test_fuzzing.py",
    "skipbo/cli",
    "skipbo/client",
    "system",
    "workers/bots/engine",
    "workers/training",
)


def pytest_configure():
    # Child processes inherit this, so none of them can compile either.
    os.environ["NUMBA_DISABLE_JIT"] = "1"
    from testbed.processes import Service
    from tests.support.topologies import RedisCluster
    from workers.bots.engine import compiler

    compiler.entry_point = lambda _: _skip
    Service.spawn = RedisCluster.__init__ = _skip


def pytest_ignore_collect(collection_path):
    return any(collection_path.match(f"tests/{path}") for path in LEFT_OUT) or None


def _skip(*_, **__):
    pytest.skip("left out by --quick")
