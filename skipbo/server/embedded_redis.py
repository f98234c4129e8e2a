"""The Redis that `skipbo serve` runs when it is given none."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from skipbo.errors import CommandError
from skipbo.server.child import Program
from skipbo.server.data_folder import DataFolder, claim_data_folder
from skipbo.server.redis_binary import redis_binary
from skipbo.server.redis_check import redis_answers
from skipbo.server.supervisor import Supervisor

GRACE_SECONDS = 30


@contextmanager
def embedded_redis(
    supervisor: Supervisor, data_dir: Path, named_binary: str | None
) -> Iterator[DataFolder]:
    """Run Redis on the data folder. It answers by the time the block is entered."""
    with claim_data_folder(data_dir) as folder, folder.redis_log.open("ab") as log:
        command = redis_command(redis_binary(named_binary), folder.redis_files, folder.socket)
        program = Program("Redis", command, inherited_fds=[folder.lock_fd], output=log)
        with supervisor.running([program], GRACE_SECONDS) as (server,):
            if not supervisor.comes_up(server, lambda: redis_answers(folder.redis_url)):
                raise CommandError(
                    f"Redis did not start: {_last_words(folder)}. Its log is {folder.redis_log}."
                )
            yield folder


def redis_command(binary: Path, files: Path, socket: Path) -> list[str]:
    """A server that answers a write only once it is on disk, and never drops a key."""
    options = {
        "port": "0",
        "unixsocket": str(socket),
        "unixsocketperm": "700",
        "dir": str(files),
        "save": "",
        "appendonly": "yes",
        "appendfsync": "always",
        # A write that a crash cut short was never acknowledged, so dropping it loses nothing.
        "aof-load-truncated": "yes",
        "maxmemory-policy": "noeviction",
        "loglevel": "warning",
    }
    return [str(binary), *(word for name in options for word in (f"--{name}", options[name]))]


def _last_words(folder: DataFolder) -> str:
    """The end of Redis's log, which is where it says why it stopped."""
    lines = folder.redis_log.read_text(errors="replace").strip().splitlines()
    return lines[-1].split(" # ", 1)[-1].rstrip(".") if lines else "it gave no reason"
