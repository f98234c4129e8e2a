"""Connecting to Redis so that an outage is a quick error rather than a long wait."""

from redis import BlockingConnectionPool, Redis
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.retry import Retry

TIMEOUT_SECONDS = 3
POOL_SIZE = 64


def connect(url: str, *, text: bool = True) -> Redis:
    """A client that connects on first use. RQ needs `text=False`."""
    pool = BlockingConnectionPool.from_url(
        url,
        decode_responses=text,
        encoding_errors="replace",
        max_connections=POOL_SIZE,
        timeout=TIMEOUT_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        # One retry replaces a connection that Redis has dropped. Every write can be repeated.
        retry=Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,)),
    )
    return Redis.from_pool(pool)
