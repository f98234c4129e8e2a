"""The Redis that `skipbo serve` runs when it is given none."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from skipbo.errors import CommandError
from skipbo.server.child import Program
from skipbo.server.data_folder import DataFolder, claim_data_folder
from skipbo.server.file_check import BeyondRepairError, DamageError, is_new, make_ready
from skipbo.server.redis_binary import redis_binary
from skipbo.server.redis_check import redis_answers
from skipbo.server.room import why_unwritable
from skipbo.server.supervisor import Supervisor
from skipbo.terminal.text import printable

GRACE_SECONDS = 30

_TROUBLE_IN_LOG = re.compile("reading the append only file|BUG REPORT")
# Damage that only Redis can see, by the words in which it logs it.
_DAMAGE_IN_LOG = {
    r"Unknown command .* reading the append only file (\S+)": DamageError,
    r"Error reading the RDB base file ([^\s,]+)": BeyondRepairError,
    r"Checking RDB file \S*?([^\s/]+)\n": BeyondRepairError,
}

log = logging.getLogger(__name__)


@contextmanager
def embedded_redis(
    supervisor: Supervisor, data_dir: Path, named_binary: str | None
) -> Iterator[DataFolder]:
    """Run Redis on the data folder. It answers by the time the block is entered."""
    with claim_data_folder(data_dir) as folder, folder.redis_log.open("ab") as output:
        binary = redis_binary(named_binary)
        gate = _Gate(folder, str(binary) if named_binary else None)
        command = redis_command(binary, folder.redis_files, folder.socket)
        # Redis exits if the locale is not installed, and would order a script's strings by it.
        environment = os.environ | {"LC_ALL": "C"}
        program = Program("Redis", command, environment, [folder.lock_fd], output, gate.check)
        with supervisor.running([program], GRACE_SECONDS) as (server,):
            if not supervisor.comes_up(server, lambda: redis_answers(folder.redis_url)):
                if cause := why_unwritable(folder.redis_files):
                    raise CommandError(f"Redis cannot write to {folder.path}: {cause}.")
                gate.check()
                raise CommandError(
                    f"Redis did not start: {_last_words(folder)}. Its log is {folder.redis_log}."
                )
            gate.had_files = not is_new(folder.path)
            yield folder


class _Gate:
    """Keeps Redis from starting, or starting again, on damaged files."""

    def __init__(self, folder: DataFolder, binary: str | None) -> None:
        self._folder = folder
        self._binary = binary
        self._log_read = folder.redis_log.stat().st_size
        self.had_files = False

    def check(self) -> None:
        """Redis refuses a journal that it cannot read, changing nothing. Only then do we read all
        of it, to say why, since that takes longer than Redis's own loading."""
        path, news = self._folder.path, self._news_in_log()
        if self.had_files and (cause := why_unwritable(self._folder.redis_files)):
            log.error("Redis cannot write to %s: %s.", printable(str(path)), cause)
        try:
            if self.had_files and is_new(path):
                raise BeyondRepairError("Redis's files are gone")
            make_ready(path, thoroughly=bool(_TROUBLE_IN_LOG.search(news)))
            for pattern, kind in _DAMAGE_IN_LOG.items():
                if found := re.search(pattern, news):
                    raise kind(f"Redis cannot read {found[1]}")
        except DamageError as damage:
            raise damage.refusal(path, self._binary) from damage

    def _news_in_log(self) -> str:
        with self._folder.redis_log.open("a+b") as file:
            file.seek(self._log_read)
            news, self._log_read = file.read(), file.tell()
        return news.decode(errors="replace")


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
        # Redis would keep nothing of what it cut. `make_ready` does.
        "aof-load-truncated": "no",
        "maxmemory-policy": "noeviction",
        "loglevel": "warning",
    }
    return [str(binary), *(word for name in options for word in (f"--{name}", options[name]))]


def _last_words(folder: DataFolder) -> str:
    """The end of Redis's log, which is where it says why it stopped."""
    lines = folder.redis_log.read_text(errors="replace").strip().splitlines()
    return lines[-1].split(" # ", 1)[-1].rstrip(".") if lines else "it gave no reason"
