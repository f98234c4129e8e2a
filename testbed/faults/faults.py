"""The faults. Each returns once it has certainly happened.

Only a killed supervisor is started again from here, as an init system would do. All else has to
mend itself.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random

import psutil

from testbed.faults.deployment import Deployment
from testbed.processes import Service, is_running, wait_until
from workers.sweeper import sweep

# The longest outlasts the service's timeout, so that abandoned commands run late.
PAUSE_SECONDS = (0.5, 3.5)


def kill_web(deployment: Deployment, rng: Random) -> None:
    """The process that answers requests, or the master that forked it."""
    host = rng.choice(deployment.hosts)
    oldest_first = wait_until(lambda: host.descendants("skipbo.server.web"))
    _kill([oldest_first[rng.choice((0, -1))]])


def kill_workers(deployment: Deployment, rng: Random) -> None:
    hosts = rng.sample(deployment.hosts, rng.choice((1, 2)))
    _kill([worker for host in hosts for worker in _workers(host)])


def kill_redis(deployment: Deployment, _: Random) -> None:
    _kill([deployment.redis()])


def kill_supervisor(deployment: Deployment, rng: Random) -> None:
    host = rng.choice(deployment.hosts)
    children = host.descendants()
    host.kill()
    wait_until(lambda: not any(map(is_running, children)))
    host.start()


def kill_everything(deployment: Deployment, _: Random) -> None:
    supervisors = [psutil.Process(host.popen.pid) for host in deployment.hosts]
    _kill(supervisors + [child for host in deployment.hosts for child in host.descendants()])
    for host in deployment.hosts:
        host.wait()
        host.start()


def pause_redis(deployment: Deployment, rng: Random) -> None:
    redis = deployment.redis()
    redis.suspend()
    try:
        time.sleep(rng.uniform(*PAUSE_SECONDS))
    finally:
        redis.resume()


def drop_queue(deployment: Deployment, _: Random) -> None:
    """Delete all that RQ has stored, at a moment when a job is waiting."""
    script = """
        if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
        for _, key in ipairs(redis.call('KEYS', 'rq:*')) do redis.call('DEL', key) end
        return 1
    """
    workers = [worker for host in deployment.hosts for worker in _workers(host)]
    backend = deployment.backend

    def drop() -> bool:
        sweep(backend)  # The paused workers may hold the only jobs, and their sweepers are paused.
        return bool(backend.jobs.turns.connection.eval(script, 1, backend.jobs.turns.key))

    for worker in workers:
        worker.suspend()
    try:
        wait_until(drop)
    finally:
        for worker in workers:
            worker.resume()


def cut_client_reply(deployment: Deployment, rng: Random) -> None:
    request = b"POST /v1/games HTTP" if rng.random() < 0.2 else b"/moves HTTP"
    wait_until(rng.choice(deployment.doors).cut_reply_to(request).is_set)


def cut_redis_reply(deployment: Deployment, rng: Random) -> None:
    """Twice or more, since redis-py's own retry would hide a single cut from the service."""
    cuts = [deployment.redis_proxy.cut_reply_to(b"\r\nmoved\r\n") for _ in range(rng.randint(2, 4))]
    wait_until(lambda: all(cut.is_set() for cut in cuts))


FAULTS: dict[str, Callable[[Deployment, Random], None]] = {
    fault.__name__.replace("_", "-"): fault
    for fault in (
        kill_web,
        kill_workers,
        kill_redis,
        kill_supervisor,
        kill_everything,
        pause_redis,
        drop_queue,
        cut_client_reply,
        cut_redis_reply,
    )
}


def _workers(host: Service) -> list[psutil.Process]:
    return wait_until(lambda: host.descendants("skipbo worker"))


def _kill(processes: Iterable[psutil.Process]) -> None:
    victims = list(processes)
    for process in victims:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    wait_until(lambda: not any(map(is_running, victims)))
