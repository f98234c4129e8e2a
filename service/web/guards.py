"""What stands between the open internet and the routes: operator keys, and limits."""

from collections.abc import Callable
from contextlib import suppress

from service.connections.errors import StoreError
from service.errors import BotsUnavailableError, RateLimitedError
from service.settings import DEFAULT_MAX_STREAMS, DEFAULT_RATE_LIMIT
from service.web.callers import is_operator, require_operator_key
from service.web.clients import Client, client_of
from service.web.exchange import backend, current

_EVENTS_IN_A_REQUEST = 10


def charge(cost: int = 1) -> None:
    """Count a request against its client's rate limit."""
    settings = backend().settings
    client, per_second = _limit(settings.rate_limit, DEFAULT_RATE_LIMIT)
    if per_second is not None:
        backend().rate_limits.charge(client, cost, per_second)


def charge_for_events(count: int) -> None:
    """Reading a long game back is many requests' work. It is done by now, so it is not refused."""
    if count >= _EVENTS_IN_A_REQUEST:
        with suppress(RateLimitedError):
            charge(count // _EVENTS_IN_A_REQUEST)


def hold_open() -> Callable[[], None]:
    """Count a stream or a long poll against its client. Returns the function that lets go."""
    return backend().leases.take(*_limit(backend().settings.max_streams, DEFAULT_MAX_STREAMS))


def require_operator() -> None:
    """With no operator keys set, anyone will do."""
    if backend().settings.operator_keys:
        require_operator_key()


def require_room_for_work() -> None:
    """New work is turned away, so that the games in play can go on."""
    with suppress(StoreError):  # The sweeper makes up for a queue that is down.
        if backend().jobs.backlog() >= backend().settings.max_queued:
            raise BotsUnavailableError("The workers have too much to do. Try again shortly.")


def client_name() -> str:
    """Whom the current request counts against: an IPv4 address, or an IPv6 /64."""
    return _client().name


def _limit(setting: int | None, default: int) -> tuple[str, int | None]:
    """The client, and its limit. An operator has none."""
    client = _client()
    return client.name, None if is_operator() else client.limit(setting, default)


def _client() -> Client:
    environ = current.get().environ
    peer, forwarded_for = environ.get("REMOTE_ADDR", ""), environ.get("HTTP_X_FORWARDED_FOR", "")
    return client_of(peer, forwarded_for, backend().settings.trusted_proxies)
