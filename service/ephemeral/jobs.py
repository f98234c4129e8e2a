"""Handing work to the workers. Jobs are named by string, so the web process never imports them."""

import logging
import secrets
import threading
from typing import Any

import orjson
from redis import Redis, RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from service.connections.clients import POOL_SIZE
from service.errors import BotsUnavailableError

log = logging.getLogger(__name__)

ANSWER_SECONDS = 2
MOST_ASKERS = POOL_SIZE * 3 // 4
"""Each holds a connection while it waits, and moves need some to queue their bots' turns."""

_JOB_SECONDS = 120
_FAILURE_KEPT_SECONDS = 600


class Jobs:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.turns = Queue("skipbo-turns", connection=redis, serializer=JSONSerializer)
        self.background = Queue("skipbo-background", connection=redis, serializer=JSONSerializer)
        self._askers = threading.Semaphore(MOST_ASKERS)

    @property
    def queues(self) -> list[Queue]:
        """Most urgent first."""
        return [self.turns, self.background]

    def wake(self, game_id: str) -> None:
        """Ask a worker to do what is due in a game. If this fails, the sweeper makes up for it."""
        try:
            self._enqueue(self.turns, "tend_game", game_id)
        except RedisError as error:
            log.warning("Could not queue game %s, so the sweeper will: %s", game_id, error)

    def in_background(self, job: str, subject: str, *arguments: object) -> None:
        """Queue a job that runs only while no game waits for a worker."""
        self._enqueue(self.background, job, subject, *arguments)

    def ask(self, job: str, *arguments: object) -> Any:
        """Run a job and wait for what it hands to `answer`. It takes its turn among the games."""
        question, reply = secrets.token_hex(12), None
        if self._askers.acquire(blocking=False):
            try:
                self._enqueue(self.turns, job, question, *arguments, ttl=ANSWER_SECONDS + 1)
                reply = self._redis.blpop([_answer_key(question)], timeout=ANSWER_SECONDS)
            finally:
                self._askers.release()
        if reply is None:
            raise BotsUnavailableError("No worker was free in time. Ask again shortly.")
        return orjson.loads(reply[1])

    def answer(self, question: str, answer: object) -> None:
        key = _answer_key(question)
        with self._redis.pipeline() as pipeline:
            pipeline.rpush(key, orjson.dumps(answer))
            pipeline.expire(key, ANSWER_SECONDS)
            pipeline.execute()

    def close(self) -> None:
        self._redis.close()

    def backlog(self) -> int:
        return sum(queue.count for queue in self.queues)

    def queued_subjects(self) -> set[str]:
        """The ids of the games, and of the arenas, that have a job waiting."""
        return {job.partition("-")[0] for queue in self.queues for job in queue.get_job_ids()}

    def _enqueue(
        self, queue: Queue, job: str, subject: str, *arguments: object, ttl: int | None = None
    ) -> None:
        with self._redis.pipeline() as pipeline:
            queue.enqueue_call(
                f"workers.jobs.{job}",
                args=[subject, *arguments],
                job_id=f"{subject}-{secrets.token_hex(4)}",
                # RQ's own would list the arguments, and a view holds a hand.
                description=f"{job} {subject}",
                timeout=_JOB_SECONDS,
                ttl=ttl,
                result_ttl=0,
                failure_ttl=_FAILURE_KEPT_SECONDS,
                pipeline=pipeline,
            )
            pipeline.execute()


def _answer_key(question: str) -> str:
    return f"skipbo:answer:{question}"
