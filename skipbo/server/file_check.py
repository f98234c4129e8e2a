"""Checking a data folder's files before Redis opens them.

Redis trusts its manifest: without one, or with a line missing, it starts with less than it had, and
later writes over the rest. It also takes a damaged length for the end of a journal.
"""

import logging
import os
import shlex
import sys
from dataclasses import dataclass, field
from pathlib import Path

from skipbo.errors import CommandError
from skipbo.server import set_aside
from skipbo.server.journal import ends_whole, read_journal
from skipbo.server.manifest import MANIFEST, Manifest, Part, parts_in, path_of, read_manifest
from skipbo.terminal.text import printable

# A base with no keys takes about 90 bytes.
_LARGEST_EMPTY_BASE = 100
_LOOKS_AT_A_LIVE_FOLDER = 5

log = logging.getLogger(__name__)


class DamageError(Exception):
    """Says what is wrong with the files."""

    advice = "Restore a backup, or keep all that can be read by running: {repair}"

    def refusal(self, data_dir: Path, redis_binary: str | None) -> CommandError:
        words = [_quoted(sys.executable), "-P -m skipbo repair --data-dir", _quoted(f"{data_dir}/")]
        if redis_binary:
            words += ["--redis-binary", _quoted(redis_binary)]
        advice = self.advice.format(repair=" ".join(words))
        refusal = CommandError(f"The data folder {data_dir} is damaged: {self}. {advice}")
        refusal.__cause__ = self
        return refusal


class BeyondRepairError(DamageError):
    advice = "That cannot be repaired, so restore a backup."


class RunningOnDamageError(DamageError):
    advice = "The running service still has every move. Before it stops, run: {repair}"


@dataclass(frozen=True)
class Traces:
    """What a crash has left behind. None of it was ever answered."""

    leftovers: list[Part] = field(default_factory=list)
    torn: tuple[Part, int] | None = None
    """The journal that ends in half a write, and its length without that."""


def make_ready(data_dir: Path, *, thoroughly: bool) -> None:
    """Clear away what a crash left, or raise DamageError. No Redis may be running on the folder."""
    traces = examine(data_dir, thoroughly=thoroughly)
    files = data_dir / MANIFEST.parent
    for draft in [*files.glob("temp-*"), *files.parent.glob("temp-*")]:
        draft.unlink()
    for part in traces.leftovers:
        path_of(data_dir, part).unlink()
    if traces.torn:
        part, length = traces.torn
        kept = set_aside.cut(data_dir, path_of(data_dir, part), length)
        log.warning(
            "%s ended in an unfinished write, as after a crash. Its %d bytes are now in %s.",
            part.name,
            kept.stat().st_size,
            printable(str(kept)),
        )


def examine(data_dir: Path, *, thoroughly: bool) -> Traces:
    """Raises DamageError, and changes nothing.

    Unless it is thorough, it leaves the insides of journals that end well for Redis to read.
    """
    on_disk = parts_in(data_dir)
    if is_new(data_dir):
        return Traces(on_disk)
    if not any(part.is_base for part in on_disk):
        raise BeyondRepairError("the base file is missing")
    if (manifest := read_manifest(data_dir)) is None:
        state = "is incomplete or garbled" if (data_dir / MANIFEST).exists() else "is missing"
        raise DamageError(f"{MANIFEST.name}, Redis's list of its files, {state}")
    for part in manifest.parts:
        if part not in on_disk:
            raise DamageError(f"{part.name} is missing")
    check_base(data_dir, manifest.base)
    unlisted = [part for part in on_disk if part not in manifest.parts + manifest.history]
    for part in unlisted:
        if not _is_leftover(data_dir, part, manifest):
            raise DamageError(f"{MANIFEST.name} does not list {part.name}")
    if not thoroughly and all(ends_whole(path_of(data_dir, part)) for part in manifest.journals):
        return Traces(unlisted)
    return Traces(unlisted, _torn_journal(data_dir, manifest))


def examine_live(data_dir: Path) -> None:
    """Like `examine`, for a folder whose Redis may be rewriting its files."""
    for _ in range(_LOOKS_AT_A_LIVE_FOLDER):
        before = read_manifest(data_dir), parts_in(data_dir)
        try:
            examine(data_dir, thoroughly=True)
        except (DamageError, FileNotFoundError):
            if (read_manifest(data_dir), parts_in(data_dir)) == before:
                raise
        else:
            return


def is_new(data_dir: Path) -> bool:
    """A first start writes an empty base and journal before it writes a manifest."""
    return not (data_dir / MANIFEST).exists() and is_empty(data_dir)


def is_empty(data_dir: Path) -> bool:
    """Nothing was ever stored."""
    return all(
        part.number == 1
        and _size(data_dir, part) <= (_LARGEST_EMPTY_BASE if part.is_snapshot else 0)
        for part in parts_in(data_dir)
    )


def check_base(data_dir: Path, base: Part) -> None:
    """Redis checks a snapshot's checksum itself, but takes an empty file for an empty store."""
    if base.is_snapshot:
        with path_of(data_dir, base).open("rb") as file:
            start = file.read(5)
            file.seek(max(_size(data_dir, base) - 9, 0))  # An end mark, then the checksum.
            is_whole = (start, file.read(1)) == (b"REDIS", b"\xff")
    else:
        commands = path_of(data_dir, base).read_bytes()
        is_whole = read_journal(commands).whole == len(commands)
    if not is_whole:
        raise BeyondRepairError(f"{base.name} is cut short or garbled")


def _is_leftover(data_dir: Path, part: Part, manifest: Manifest) -> bool:
    """A rewrite makes its journal, and later its base, just before it lists them."""
    if part.is_base:
        return part.number == manifest.base.number + 1 and len(manifest.journals) > 1
    return _size(data_dir, part) == 0


def _torn_journal(data_dir: Path, manifest: Manifest) -> tuple[Part, int] | None:
    for part in manifest.journals:
        journal = path_of(data_dir, part).read_bytes()
        reading = read_journal(journal)
        if reading.damage is not None:
            raise DamageError(
                f"{part.name} cannot be read past byte {reading.damage:,} of {len(journal):,}"
            )
        if reading.whole < len(journal):
            if part != manifest.journals[-1]:
                raise DamageError(f"{part.name} is cut short, and is not the newest file")
            return part, reading.whole
    return None


def _size(data_dir: Path, part: Part) -> int:
    return path_of(data_dir, part).stat().st_size


def _quoted(word: str) -> str:
    """For any POSIX shell, even if the word holds what an error message cannot show."""
    if printable(word) == word:
        return shlex.quote(word)
    octal = "".join(
        chr(byte) if bytes([byte]).isalnum() or byte in b"/._" else f"\\{byte:03o}"
        for byte in os.fsencode(word)
    )
    return f"\"$(printf '{octal}')\""
