"""The Redis that `skipbo serve` runs when it is given none."""

from pathlib import Path

from skipbo.launch.data_folder import DataFolder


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


def last_words(folder: DataFolder) -> str:
    """The end of Redis's log, which is where it says why it stopped."""
    lines = folder.redis_log.read_text(errors="replace").strip().splitlines()
    return lines[-1].split(" # ", 1)[-1].rstrip(".") if lines else "it gave no reason"
