"""How this project uses numba: two decorators, and a cache that cannot go stale."""

import fcntl
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so it goes without numba's reference counting (`_nrt`).
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "error_model": "numpy",
    "fastmath": True,
}


def compiled(function: Function) -> Function:
    """For a function that only compiled code calls."""
    options: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


def entry_point(function: Function) -> Function:
    """For a function that Python calls. It is cached on disk, with all that it calls."""
    settings: Any = numba.config
    chosen = settings.CACHE_DIR
    package = Path(function.__code__.co_filename).parent
    settings.CACHE_DIR = str(_cache_folder(package, chosen))
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        settings.CACHE_DIR = chosen


@contextmanager
def taking_turns() -> Iterator[None]:
    """Of processes that start together, one compiles, and the rest then find the cache full."""
    descriptor = os.open(Path(__file__).parent, os.O_RDONLY)
    try:
        with suppress(OSError):  # Some file systems have no locks, which only costs time.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


@cache
def _cache_folder(package: Path, chosen: str) -> Path:
    """Named after the source, since numba notices edits only to an entry point's own file."""
    sources = sorted({*Path(__file__).parent.glob("*.py"), *package.glob("*.py")})
    name = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    homes = [Path(chosen)] if chosen else []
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
