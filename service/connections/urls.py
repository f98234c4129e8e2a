"""The URLs that name several servers: a Redis Cluster's nodes, or a master's Sentinels."""

import re
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from redis.connection import parse_url

_URL = re.compile(
    r"(?P<scheme>rediss?)\+(?P<topology>cluster|sentinel)://(?P<login>[^/?#]*@)?"
    r"(?P<servers>[^/?#@]+)(?P<path>/[^?#@]*)?(?P<query>\?[^#@]*)?",
    re.IGNORECASE,
)
_PATHS = {"cluster": r"/?(?P<master>)(?P<db>)", "sentinel": r"/(?P<master>[^/]+)/?(?P<db>\d*)"}
_DEFAULT_PORTS = {"cluster": 6379, "sentinel": 26379}


class Servers(NamedTuple):
    addresses: list[tuple[str, int]]
    master_name: str
    options: dict[str, Any]
    """What redis-py makes of the login, the database and the query."""

    def __repr__(self) -> str:
        """Leaves out the options, which may hold a password."""
        listed = ",".join(f"{host}:{port}" for host, port in self.addresses)
        return f"{listed}/{self.master_name}" if self.master_name else listed


def topology_of(url: str) -> str:
    """`cluster`, `sentinel`, or for any other URL `single`."""
    named = re.match(r"rediss?\+(cluster|sentinel):", url, re.IGNORECASE)
    return named[1].lower() if named else "single"


def servers_of(url: str) -> Servers:
    """Raises ValueError, whose text may quote the URL."""
    topology, parts = topology_of(url), _URL.fullmatch(url)
    path = parts and re.fullmatch(_PATHS[topology], parts["path"] or "")
    if not parts or not path:
        raise ValueError(f"not a {topology} URL")
    plain = f"redis://{parts['login'] or ''}/{path['db']}{parts['query'] or ''}"
    options: dict[str, Any] = parse_url(plain)  # type: ignore[no-untyped-call]
    if parts["scheme"].lower() == "rediss":
        options["ssl"] = True
    addresses = [_address(text, _DEFAULT_PORTS[topology]) for text in parts["servers"].split(",")]
    return Servers(addresses, unquote(path["master"]), options)


def _address(text: str, default_port: int) -> tuple[str, int]:
    parts = urlsplit(f"//{text}")
    if not parts.hostname:
        raise ValueError("a server has no host")
    return parts.hostname, parts.port or default_port
