"""Reaching the stored games from a command, whether or not a service is running."""

import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from service.backend import Backend
from service.connections.errors import StoreError
from service.settings import Settings
from skipbo.errors import CommandError
from skipbo.server.data_folder import full_path, socket_path, socket_url
from skipbo.server.embedded_redis import embedded_redis
from skipbo.server.redis_check import check_redis_url, redis_answers
from skipbo.server.supervisor import Stopped, Supervisor

MANIFEST = Path("redis", "appendonlydir", "appendonly.aof.manifest")
"""Redis's list of its files, in a data folder."""


@contextmanager
def open_backend(redis_url: str) -> Iterator[Backend]:
    """For the store alone: its queue may not work."""
    check_redis_url(redis_url)
    with closing(Backend(Settings(redis_url))) as backend:
        try:
            yield backend
        except StoreError as error:
            raise CommandError(f"Redis stopped answering ({type(error).__name__}).") from None


def existing_data_folder(data_dir: Path) -> Path:
    """A mistyped path must not pass for a sound and empty store."""
    path = full_path(data_dir)
    try:
        (path / MANIFEST).stat()
    except (FileNotFoundError, NotADirectoryError):
        raise CommandError(f"{path} is not a data folder: it has no {MANIFEST}.") from None
    except OSError as error:
        raise CommandError(f"Cannot read the data folder {path}: {error.strerror}.") from None
    return path


@contextmanager
def visiting(data_dir: Path, redis_binary: str | None) -> Iterator[str]:
    """The URL of the folder's Redis: the service's own, or one that runs for this block."""
    path = existing_data_folder(data_dir)
    try:
        url = socket_url(socket_path(path))
    except OSError as error:
        raise CommandError(f"Cannot write to the data folder {path}: {error.strerror}.") from None
    if redis_answers(url):
        yield url
        return
    try:
        with embedded_redis(Supervisor(), path, redis_binary) as folder:
            # The supervisor only notes a signal, and nothing here would look at the note.
            for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(stop) != signal.SIG_IGN:
                    signal.signal(stop, signal.default_int_handler)
            yield folder.redis_url
    except Stopped:
        raise click.Abort from None
