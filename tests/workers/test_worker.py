import sys
import threading

from skipbo.launch.health import has_worker_here
from testbed.processes import ROOT, Process
from workers import worker

STUCK_IN_COMPILED_CODE = """
import sys, threading, types
from workers import worker
from service.backend import Backend
from service.settings import Settings

worker.WATCHDOG_SECONDS = -0.9
job = types.SimpleNamespace(id="stuck", timeout=1, perform=lambda: sum(range(10**11)))
worker._Worker(Backend(Settings(sys.argv[1])), threading.Event(), None, None).execute_job(job, None)
"""


def test_a_worker_whose_key_is_lost_is_healthy_again_at_its_next_heartbeat(
    api, redis_url, monkeypatch
):
    monkeypatch.setattr(worker, "HEARTBEAT_SECONDS", 0)
    working = worker._Worker(api.backend, threading.Event(), None, None)
    working.register_birth()
    api.redis.delete(working.key)
    assert not has_worker_here(redis_url)

    working.heartbeat()

    assert has_worker_here(redis_url)


def test_a_job_that_no_signal_can_interrupt_ends_its_process_and_says_where(redis_url):
    stuck = Process([sys.executable, "-c", STUCK_IN_COMPILED_CODE, redis_url], cwd=ROOT).spawn()

    assert stuck.wait() == 1
    assert "Timeout" in stuck.output
    assert "in execute_job" in stuck.output
