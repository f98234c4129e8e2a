"""Whether a Redis URL works, said without ever repeating its password."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote, urlsplit

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from skipbo.launch.errors import LaunchError

ANSWER_SECONDS = 5
# The store's Lua scripts begin with a line that older servers cannot read.
OLDEST_MAJOR_VERSION = 7
URL_FLAGS = {"redis_url": "--redis-url", "queue_url": "--queue-url"}


def check_redis_urls(settings: Mapping[str, Any]) -> None:
    for name, flag in URL_FLAGS.items():
        if settings[name] is not None:
            _check(settings[name], flag)


def redis_answers(url: str) -> bool:
    try:
        _version(url)
    except redis.RedisError:
        return False
    return True


def check_version(version: str, whose: str) -> None:
    if int(version.partition(".")[0]) < OLDEST_MAJOR_VERSION:
        raise LaunchError(
            f"{whose} is version {version}; skipbo needs {OLDEST_MAJOR_VERSION}.0 or newer."
        )


def _version(url: str) -> str:
    with redis.Redis.from_url(
        url,
        retry=Retry(NoBackoff(), 0),
        socket_timeout=ANSWER_SECONDS,
        socket_connect_timeout=ANSWER_SECONDS,
    ) as client:
        client.ping()  # Unlike INFO, it fails until Redis has read its files.
        return str(client.info("server")["redis_version"])


def _check(url: str, flag: str) -> None:
    try:
        place = _place(url)
        check_version(_version(url), f"Redis at {place}")
    except redis.BusyLoadingError:
        return  # It is there, and /healthz tells when it has read its files.
    except redis.AuthenticationError:
        raise LaunchError(
            f"Redis at {place} refuses the user name or password in {flag}."
        ) from None
    except (redis.RedisError, OSError) as error:
        raise LaunchError(f"Cannot reach Redis at {place} ({flag}): {_cause(error)}.") from None
    except (ValueError, TypeError):  # Their texts quote parts of the URL.
        raise LaunchError(
            f"{flag} is not a Redis URL. Write redis://[:PASSWORD@]HOST[:PORT][/DB], rediss://... "
            "or unix:///PATH, with any / ? # @ in the password percent-encoded."
        ) from None


def _place(url: str) -> str:
    """Where the URL points, and no more of it."""
    parts = urlsplit(url)
    # A password with a bare / ? or # in it would be read, and shown, as the host or the path.
    if "@" in parts.query + parts.fragment or (parts.netloc and "@" in parts.path):
        raise ValueError
    if parts.scheme == "unix" and parts.path and not parts.hostname and parts.port is None:
        return unquote(parts.path)
    if parts.scheme != "unix" and parts.hostname and re.fullmatch(r"/?\d*/?", parts.path):
        return parts.netloc.rpartition("@")[2]
    raise ValueError


def _cause(error: Exception) -> str:
    cause = error.__context__
    if isinstance(cause, OSError) and cause.strerror:
        return cause.strerror
    if isinstance(error, redis.ResponseError):
        # Redis quotes the arguments of a command that it does not know, such as a login.
        return str(error).partition(", with args")[0].rstrip(".")
    return str(error).rstrip(".")
