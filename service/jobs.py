"""Handing work to the workers. Jobs are named by string, so the web process never imports them."""

import logging
import secrets

from redis import Redis, RedisError
from rq import Queue
from rq.serializers import JSONSerializer

log = logging.getLogger(__name__)

_JOB_SECONDS = 60
_FAILURE_KEPT_SECONDS = 600


class Jobs:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self.turns = Queue("skipbo-turns", connection=redis, serializer=JSONSerializer)

    @property
    def queues(self) -> list[Queue]:
        """Most urgent first."""
        return [self.turns]

    def wake(self, game_id: str) -> None:
        """Ask a worker to do what is due in a game. If this fails, the sweeper makes up for it."""
        try:
            with self.redis.pipeline() as pipeline:
                self.turns.enqueue_call(
                    "workers.jobs.tend_game",
                    args=[game_id],
                    job_id=f"{game_id}-{secrets.token_hex(4)}",
                    timeout=_JOB_SECONDS,
                    result_ttl=0,
                    failure_ttl=_FAILURE_KEPT_SECONDS,
                    pipeline=pipeline,
                )
                pipeline.execute()
        except RedisError as error:
            log.warning("Could not queue game %s, so the sweeper will: %s", game_id, error)

    def queued_games(self) -> set[str]:
        return {job_id.partition("-")[0] for job_id in self.turns.get_job_ids()}
