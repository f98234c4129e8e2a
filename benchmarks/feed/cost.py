"""A move's CPU with the feed, over the same without it."""

import asyncio
import os
import sys
import tempfile
from contextlib import ExitStack

from benchmarks.tricks.rounds import MOVES_IN_A_ROUND, play_rounds, ratio
from skipbo.server.listener import is_healthy
from testbed.processes import ROOT, Process, RedisServer, free_port, wait_until

MODULES = {"with": "benchmarks.tricks.server", "without": "benchmarks.feed.server"}
FEED_SIZE = "500"
"""Small, so that it is full, and trimming is part of the cost."""


def more_cpu(moves):
    """By the number of games at once. The web process and Redis both count."""
    cores = os.sched_getaffinity(0)
    with ExitStack() as stack:
        os.sched_setaffinity(0, {max(cores)})
        stack.callback(os.sched_setaffinity, 0, cores)
        redis = stack.enter_context(RedisServer(stack.enter_context(tempfile.TemporaryDirectory())))
        servers = {name: _start(stack, redis, module) for name, module in MODULES.items()}
        runs = {
            at_once: asyncio.run(play_rounds(servers, at_once, moves // in_a_round))
            for at_once, in_a_round in MOVES_IN_A_ROUND.items()
        }
    return {at_once: ratio(run["with"], run["without"]) - 1 for at_once, run in runs.items()}


def _start(stack, redis, module):
    env = {"SKIPBO_REDIS_URL": redis.url, "SKIPBO_FEED_SIZE": FEED_SIZE, "PYTHONHASHSEED": "0"}
    port = free_port()
    web = stack.enter_context(Process([sys.executable, "-m", module, port], env=env, cwd=ROOT))
    wait_until(lambda: is_healthy(f"127.0.0.1:{port}"))
    return port, [redis.popen.pid, web.popen.pid, *(each.pid for each in web.descendants())]
