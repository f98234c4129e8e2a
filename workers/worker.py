"""A worker process: an RQ worker, with the sweeper and the webhook sender in threads beside it."""

import logging
import signal
import threading
import time
from contextlib import suppress
from typing import Any

from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.worker import WorkerStatus

from service.app.webhooks import begin_webhooks
from service.backend import Backend
from service.connections.errors import StoreError
from service.settings import Settings
from workers.bots import warm_up
from workers.failures import Failures
from workers.jobs import current_backend
from workers.sweeper import keep_sweeping
from workers.webhooks.sender import keep_sending

_POLL_SECONDS = 1
_RECONNECT_SECONDS = 0.25
_LAST_CHECKPOINT_SECONDS = 1


def run_worker(settings: Settings) -> None:
    """Work until SIGTERM or SIGINT, finishing the job in hand. Outlasts any outage of Redis."""
    backend = Backend(settings)
    begin_webhooks(backend)
    warm_up()
    current_backend.set(backend)
    stopping = threading.Event()
    for stop_signal in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop_signal, lambda *_: stopping.set())
    backend.worker_presence.announce()
    backend.meters.sharing.start()
    threading.Thread(target=keep_sweeping, args=(backend, stopping), daemon=True).start()
    sender = threading.Thread(target=keep_sending, args=(backend, stopping), daemon=True)
    sender.start()
    failures = Failures(backend)
    while not stopping.is_set():
        with suppress(StoreError):  # The sweeper has logged the outage.
            worker = _Worker(backend, stopping, failures)
            worker.work(logging_level=logging.getLevelName(logging.WARNING))
        time.sleep(_RECONNECT_SECONDS)
    sender.join(_LAST_CHECKPOINT_SECONDS)


class _Worker(SimpleWorker):
    """Runs jobs in its own process, since a fork for each would cost more than a bot's turn."""

    def __init__(self, backend: Backend, stopping: threading.Event, failures: Failures) -> None:
        queues = backend.jobs.queues
        super().__init__(queues, connection=queues[0].connection, serializer=JSONSerializer)
        self._stopping = stopping
        self._failures = failures

    @property
    def connection_timeout(self) -> int:
        """RQ raises the socket timeout to this, by default to seven minutes."""
        return _POLL_SECONDS + 2

    def subscribe(self) -> None:
        """Go without RQ's command thread, which can hold up a stop."""

    def _install_signal_handlers(self) -> None:
        """RQ's handlers call Redis or raise, in the middle of whatever they interrupt."""

    def execute_job(self, job: Job, queue: Queue) -> None:
        """If Redis drops out from under RQ's bookkeeping, the sweeper makes up for the job."""
        with suppress(StoreError):
            super().execute_job(job, queue)

    def heartbeat(self, *args: Any, **kwargs: Any) -> None:
        with suppress(StoreError):
            super().heartbeat(*args, **kwargs)

    def handle_exception(self, job: Job, *exc_info: Any) -> None:
        """RQ would log a traceback at every try, with a message that could name a hidden card."""
        self._failures.note(job, exc_info[1])

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[Job, Queue] | None:
        """The next job, or None to stop. RQ's own loop would back off for up to a minute."""
        with suppress(StoreError):
            self.set_state(WorkerStatus.IDLE)
            while not self._stopping.is_set():
                with suppress(DequeueTimeout):
                    return Queue.dequeue_any(
                        self.queues, _POLL_SECONDS, self.connection, serializer=JSONSerializer
                    )
                self.heartbeat()
        return None
