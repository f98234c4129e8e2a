"""Where compiled code is kept. Asking costs no import of numba, which takes a second."""

import hashlib
import os
import tempfile
from functools import cache
from pathlib import Path

import platformdirs

_ENGINE = Path(__file__).with_name("engine")


def mark_of_warm_up() -> Path:
    """A file that is there once the bots have been compiled."""
    return cache_folder(_ENGINE) / "warmed-up"


@cache
def cache_folder(package: Path) -> Path:
    """Named after the source, since numba notices edits only to an entry point's own file."""
    sources = sorted({*_ENGINE.glob("*.py"), *package.glob("*.py")})
    name = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    homes = [Path(chosen)] if (chosen := os.environ.get("NUMBA_CACHE_DIR")) else []
    homes += [package / "__pycache__", platformdirs.user_cache_path("skipbo")]
    for home in homes:
        if _is_writable(folder := home / f"compiled-{name}"):
            return folder
    return Path(tempfile.mkdtemp(prefix="skipbo-compiled-"))


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK)
