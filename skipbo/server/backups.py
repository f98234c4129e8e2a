"""Copying a data folder that may be in use, with nothing in the copy that has been deleted.

Redis only ever adds to its newest file, and never changes the others. So the files that one
manifest lists, once open, are the store at some moment. Deleted games stay in them until a rewrite:
a running service does one before the copy, and otherwise a passing Redis does one on the copy.
"""

import os
import shutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from service.connections.clients import connect
from skipbo.errors import CommandError
from skipbo.server.data_folder import full_path
from skipbo.server.durable import sync, write_whole
from skipbo.server.file_check import DamageError, examine_live
from skipbo.server.journal import read_journal
from skipbo.server.manifest import MANIFEST, Manifest, Part, path_of, read_manifest
from skipbo.server.rewriting import RewriteError, rewrite
from skipbo.server.store_access import (
    existing_data_folder,
    interruptible,
    passing_redis,
    running_redis,
)


def back_up(data_dir: Path, destination: Path, redis_binary: str | None) -> Path:
    """Make a new data folder that holds every move answered so far. It appears only when whole."""
    source, target = existing_data_folder(data_dir), full_path(destination)
    try:
        if target.exists():
            raise CommandError(f"{target} exists already. Name a new folder for each backup.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with (
            interruptible(),
            tempfile.TemporaryDirectory(".partial", f"{target.name}.", target.parent) as partial,
        ):
            _fill(Path(partial), source, redis_binary)
            Path(partial).rename(target)
        for folder in [*MANIFEST.parents, Path("..")]:
            sync(target / folder)
    except DamageError as damage:
        raise damage.refusal(source, redis_binary) from None
    except RewriteError as error:
        raise CommandError(f"Cannot back up to {target}: {error}.") from None
    except OSError as error:
        raise CommandError(
            f"Cannot back up to {target}: {error.strerror} ({error.filename or target})."
        ) from None
    return target


def _fill(copy: Path, source: Path, redis_binary: str | None) -> None:
    (copy / MANIFEST.parent).mkdir(parents=True)
    if url := running_redis(source):
        # With no room for a rewrite, the service needs its backup all the more.
        with suppress(RewriteError):
            rewrite(url, source)
            _copy(source, copy, with_journals=False)
            return
    examine_live(source)
    _copy(source, copy, with_journals=True)
    try:
        _rewrite_copy(copy, redis_binary)
    except CommandError as error:
        if isinstance(error.__cause__, DamageError):  # It is the source that needs the repair.
            raise error.__cause__ from None
        raise


def _copy(source: Path, copy: Path, *, with_journals: bool) -> None:
    with ExitStack() as stack:
        manifest, files = _open_listed(source, stack)
        if not with_journals:
            manifest = Manifest(manifest.base, manifest.journals[:1])
        for part in manifest.parts:
            with path_of(copy, part).open("xb") as written:
                if part.is_base or with_journals:
                    shutil.copyfileobj(files[part], written)
            sync(path_of(copy, part))
    newest = path_of(copy, manifest.journals[-1])
    reading = read_journal(newest.read_bytes())
    if reading.damage is None:  # It may end in half a write, which the source keeps.
        os.truncate(newest, reading.whole)
    write_whole(copy / MANIFEST, bytes(manifest))


def _open_listed(source: Path, stack: ExitStack) -> tuple[Manifest, dict[Part, IO[bytes]]]:
    """The manifest, with its files. An open file outlasts its deletion."""
    while manifest := read_manifest(source):
        try:
            paths = {part: path_of(source, part) for part in manifest.parts}
            return manifest, {part: stack.enter_context(paths[part].open("rb")) for part in paths}
        except FileNotFoundError:
            if read_manifest(source) == manifest:  # Or else Redis has just rewritten its files.
                raise
    raise CommandError(f"{source} holds no store yet.")


def _rewrite_copy(copy: Path, redis_binary: str | None) -> None:
    original = _format_of_base(copy)
    with passing_redis(copy, redis_binary) as url, connect(url) as client:
        rewrite(url, copy)
        if _format_of_base(copy) != original:
            # The service's Redis is of another version. Any version can read commands.
            client.config_set("aof-use-rdb-preamble", "no")
            rewrite(url, copy)
    for entry in copy.iterdir():
        if entry.name != MANIFEST.parts[0]:
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()


def _format_of_base(data_dir: Path) -> bytes:
    """Such as REDIS0010."""
    with next((data_dir / MANIFEST.parent).glob("*.base.*")).open("rb") as base:
        return base.read(9)
