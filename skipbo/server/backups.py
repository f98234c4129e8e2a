"""Copying a data folder that may be in use.

Redis only ever adds to its newest file, and never changes the others. So the files that one
manifest lists, once open, are the store at some moment, but for a last write that may be cut short.
Redis drops such a write when it starts, as it does after a crash.
"""

import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from skipbo.errors import CommandError
from skipbo.server.data_folder import full_path
from skipbo.server.store_access import MANIFEST, existing_data_folder


def back_up(data_dir: Path, destination: Path) -> Path:
    """Make a new data folder that holds every move answered so far. It appears only when whole."""
    source, target = existing_data_folder(data_dir), full_path(destination)
    try:
        if target.exists():
            raise CommandError(f"{target} exists already. Name a new folder for each backup.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".partial", f"{target.name}.", target.parent) as partial:
            _copy(source / MANIFEST, Path(partial) / MANIFEST)
            Path(partial).rename(target)
        for folder in [*MANIFEST.parents, Path("..")]:
            _sync(target / folder)
    except OSError as error:
        raise CommandError(
            f"Cannot back up to {target}: {error.strerror} ({error.filename or target})."
        ) from None
    return target


def _copy(manifest: Path, new_manifest: Path) -> None:
    new_manifest.parent.mkdir(parents=True)
    with ExitStack() as stack:
        listed = _open_listed(manifest, stack)
        for file in listed.values():
            copy = new_manifest.with_name(Path(file.name).name)
            with copy.open("xb") as written:
                shutil.copyfileobj(file, written)
            _sync(copy)
    new_manifest.write_text("".join(f"{line}\n" for line in listed))
    _sync(new_manifest)


def _open_listed(manifest: Path, stack: ExitStack) -> dict[str, IO[bytes]]:
    """Each line of the manifest, with its file. An open file outlasts its deletion."""
    while True:
        text = manifest.read_text(errors="replace")
        listed: dict[str, IO[bytes]] = {}
        try:
            for line in text.splitlines():
                if name := _needed_file(line, manifest):
                    listed[line] = stack.enter_context((manifest.parent / name).open("rb"))
        except FileNotFoundError:
            if manifest.read_text(errors="replace") == text:
                raise
            continue  # Redis has just compacted its files.
        if not listed:
            raise CommandError(f"{manifest} lists no files.")
        return listed


def _needed_file(line: str, manifest: Path) -> str | None:
    match line.split():
        case ["file", name, "seq", _, "type", "b" | "i", *_] if "/" not in name:
            return name
        case [] | ["file", _, "seq", _, "type", "h", *_]:  # History, which is about to be deleted.
            return None
        case _ if line.startswith("#"):
            return None
    raise CommandError(f"{manifest} is damaged, so Redis could not open a copy of it either.")


def _sync(path: Path) -> None:
    fd = os.open(path, os.O_RDONLY)
    try:
        os.fsync(fd)
    finally:
        os.close(fd)
