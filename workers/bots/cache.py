"""Where compiled code is kept. numba tells apart the processors and versions within a folder."""

import hashlib
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

_ENGINE = Path(__file__).with_name("engine")


@cache
def cache_folder(package: Path) -> Path:
    """Named after the source, since numba notices edits only to an entry point's own file."""
    sources = sorted({*_ENGINE.glob("*.py"), *package.glob("*.py")})
    name = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    for home in _homes(package):
        if _is_writable(folder := home / f"compiled-{name}"):
            return folder
    return Path(tempfile.mkdtemp(prefix="skipbo-compiled-"))


def _homes(package: Path) -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield package / "__pycache__"
    yield platformdirs.user_cache_path("skipbo")
    # Whoever can write to the cache can run code here, and anyone could have made this folder.
    if _is_private(temporary := Path(tempfile.gettempdir(), f"skipbo-cache-{os.getuid()}")):
        yield temporary


def _is_private(folder: Path) -> bool:
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700)
    found = folder.lstat()
    return found.st_uid == os.getuid() and stat.S_ISDIR(found.st_mode) and not found.st_mode & 0o022


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK)
