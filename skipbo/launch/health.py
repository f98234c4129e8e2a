"""The containers' health checks: `api HOST:PORT` or `worker`. Exit status 0 means healthy."""

import socket
import sys

from skipbo.launch.listener import is_healthy
from skipbo.launch.options import settings_from_environment


def has_worker_here(queue_url: str) -> bool:
    """Whether RQ lists a worker on this host. It forgets one whose heartbeats stop."""
    import redis
    import rq

    try:
        with redis.Redis.from_url(queue_url) as queue:
            return any(worker.hostname == socket.gethostname() for worker in rq.Worker.all(queue))
    except redis.RedisError:
        return False


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["api", authority]:
            sys.exit(0 if is_healthy(authority) else "/healthz does not answer 200.")
        case ["worker"]:
            settings = settings_from_environment()
            found = has_worker_here(settings["queue_url"] or settings["redis_url"])
            sys.exit(0 if found else "No worker on this host is listening to the queue.")
        case _:
            sys.exit(__doc__)
