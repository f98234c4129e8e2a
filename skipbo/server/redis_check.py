"""Whether a Redis URL works, said without ever repeating its password."""

import re
from collections.abc import Mapping
from contextlib import closing, suppress
from typing import Any
from urllib.parse import unquote, urlsplit

import redis
from redis.sentinel import MasterNotFoundError

from service.connections.clients import connect
from service.connections.cluster import Cluster
from service.connections.urls import servers_of, topology_of
from skipbo.errors import CommandError

# The store's Lua scripts begin with a line that older servers cannot read.
OLDEST_MAJOR_VERSION = 7
URL_FLAGS = {"redis_url": "--redis-url", "queue_url": "--queue-url"}
_FORMS = {
    "single": "redis://[:PASSWORD@]HOST[:PORT][/DB], rediss://... or unix:///PATH",
    "cluster": "redis+cluster://[:PASSWORD@]HOST[:PORT][,HOST[:PORT]...]",
    "sentinel": "redis+sentinel://[:PASSWORD@]HOST[:PORT][,HOST[:PORT]...]/MASTER[/DB]",
}


def check_redis_urls(settings: Mapping[str, Any]) -> None:
    """Whether a service or a worker can run with these settings."""
    if topology_of(settings["queue_url"] or settings["redis_url"] or "") == "cluster":
        raise CommandError(
            "The job queue cannot run on a Redis Cluster. Give it its own Redis with --queue-url."
        )
    if settings.get("wait_for_replicas") and settings["redis_url"] is None:
        raise CommandError("The embedded Redis has no replica to wait for. Pass --redis-url.")
    for name, flag in URL_FLAGS.items():
        if settings[name] is not None:
            check_redis_url(settings[name], flag)
    if settings["redis_url"] is not None:
        _check_channels(settings["redis_url"])


def redis_answers(url: str) -> bool:
    try:
        _server(url)
    except redis.RedisError:
        return False
    return True


def check_version(version: str, whose: str) -> None:
    if int(version.partition(".")[0]) < OLDEST_MAJOR_VERSION:
        raise CommandError(
            f"{whose} is version {version}; skipbo needs {OLDEST_MAJOR_VERSION}.0 or newer."
        )


def _server(url: str) -> dict[str, Any]:
    """What the server, or one of a cluster's, says of itself."""
    with closing(connect(url)) as client:
        client.ping()  # Unlike INFO, it fails until Redis has read its files.
        one = client.master_of("any") if isinstance(client, Cluster) else client
        return dict(one.info("server"))


def check_redis_url(url: str, flag: str = "--redis-url") -> None:
    try:
        place = _place(url)
        server = _server(url)
    except redis.BusyLoadingError:
        return  # It is there, and /healthz tells when it has read its files.
    except redis.AuthenticationError:
        raise CommandError(
            f"Redis at {place} refuses the user name or password in {flag}."
        ) from None
    except (redis.RedisError, OSError) as error:
        raise CommandError(f"Cannot reach Redis at {place} ({flag}): {_cause(error)}.") from None
    except (ValueError, TypeError):  # Their texts quote parts of the URL.
        raise CommandError(
            f"{flag} is not a Redis URL. Write {_FORMS[topology_of(url)]}, "
            "with any / ? # @ in the password percent-encoded."
        ) from None
    check_version(str(server["redis_version"]), f"Redis at {place}")
    if (mode := server.get("redis_mode")) in _FORMS and mode != topology_of(url):
        raise CommandError(f"Redis at {place} is in {mode} mode. Write {flag} as {_FORMS[mode]}.")


def _check_channels(url: str) -> None:
    """A user that is made with no word of channels has none, and every append would be refused."""
    with closing(connect(url)) as client, suppress(redis.RedisError):
        try:
            client.publish("skipbo:probe", "")
        except redis.exceptions.NoPermissionError:
            raise CommandError(
                f"The user of Redis at {_place(url)} may not publish. Allow it the service's "
                "channels: ACL SETUSER NAME &skipbo:* +@pubsub"
            ) from None


def _place(url: str) -> str:
    """Where the URL points, and no more of it."""
    if topology_of(url) != "single":
        return str(servers_of(url))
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
    if isinstance(error, MasterNotFoundError):  # Its own text runs to pages.
        if "Authentication" in str(error):
            return "the Sentinels refuse the URL's sentinel_password"
        return "no Sentinel that answers knows a working master of that name"
    cause = error.__context__
    if isinstance(cause, OSError) and cause.strerror:
        return cause.strerror
    if isinstance(error, redis.ResponseError):
        # Redis quotes the arguments of a command that it does not know, such as a login.
        return str(error).partition(", with args")[0].rstrip(".")
    return str(error).rstrip(".")
