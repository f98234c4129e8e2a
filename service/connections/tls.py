"""TLS to servers that Sentinels or a cluster announce by address, with certificates for a name."""

import socket
import ssl
from typing import Any, ClassVar

from redis import SSLConnection

from service.connections.urls import Servers

# OpenSSL's X509_V_ERR_HOSTNAME_MISMATCH and X509_V_ERR_IP_ADDRESS_MISMATCH.
_WRONG_NAME, _WRONG_ADDRESS = 62, 64


class _NamedConnection(SSLConnection):
    """If a certificate lacks the server's address, it must hold one of the URL's names."""

    names: ClassVar[list[str]]
    proven: ClassVar[dict[tuple[str, int], str]]
    """The name that each server last showed, which saves the handshakes that would fail."""

    def _connect(self) -> Any:
        place, refusals = (self.host, self.port), []
        for name in dict.fromkeys([self.proven.get(place, self.host), self.host, *self.names]):
            self._name = name
            try:
                connected = super()._connect()  # type: ignore[no-untyped-call]
            except ssl.SSLCertVerificationError as refusal:
                if refusal.verify_code not in (_WRONG_NAME, _WRONG_ADDRESS):
                    raise
                if name == self.host and refusal.verify_code == _WRONG_NAME:
                    raise  # A server that is announced by name must have that name.
                refusals.append(refusal)
            else:
                self.proven[place] = name
                return connected
        raise refusals[0]

    def _wrap_socket_with_ssl(self, sock: socket.socket) -> Any:
        address, self.host = self.host, self._name
        try:
            return super()._wrap_socket_with_ssl(sock)  # type: ignore[no-untyped-call]
        finally:
            self.host = address


def tls_options(servers: Servers, *mixins: type) -> dict[str, Any]:
    """What redis-py needs beside the URL's own options."""
    if not servers.options.get("ssl"):
        return {}
    known = {"names": [host for host, _ in servers.addresses], "proven": {}}
    return {"connection_class": type("NamedConnection", (*mixins, _NamedConnection), known)}
