"""A quicker way through redis-py for the two commands that every move and every look makes.

Its pool polls a socket, takes locks and fires hooks around each command, which cost more than the
command itself. Here a connection that has just worked is simply used again.
"""

from typing import Any

from hiredis import pack_command
from redis import Redis
from redis.commands.core import Script
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import NoScriptError, ReadOnlyError

_BUSIEST_COMMANDS = ("EVALSHA", "XRANGE")
_MOST_KEPT = 40
"""Fewer than the pool holds, so that other commands always find a connection."""


class LeanRedis(Redis):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._kept: list[Any] = []

    def execute_command(self, *args: Any, **options: Any) -> Any:
        if args[0] in _BUSIEST_COMMANDS:
            connection = self._take()
            try:
                connection.send_packed_command([pack_command(args)], check_health=False)
                return self.parse_response(connection, args[0], **options)  # type: ignore[no-untyped-call]
            except (RedisConnectionError, ReadOnlyError):
                connection.disconnect()  # The ordinary way, below, is the retry.
            finally:
                self._keep(connection)
        return super().execute_command(*args, **options)  # type: ignore[no-untyped-call]

    def register_script(self, script: Any) -> Script:
        return _LeanScript(self, script)

    def _take(self) -> Any:
        try:
            return self._kept.pop()
        except IndexError:
            return self.connection_pool.get_connection()

    def _keep(self, connection: Any) -> None:
        if connection.is_connected and len(self._kept) < _MOST_KEPT:
            self._kept.append(connection)
        else:
            self.connection_pool.release(connection)


class _LeanScript(Script):
    def __call__(self, keys: Any = None, args: Any = None, client: Any = None) -> Any:
        if client is None and keys and args:
            redis: Any = self.registered_client
            try:
                return redis.execute_command("EVALSHA", self.sha, len(keys), *keys, *args)
            except NoScriptError:
                pass
        return super().__call__(keys, args, client)
