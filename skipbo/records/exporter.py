"""Exporting any number of records in flat memory, to a file that a failure leaves as it was."""

import os
import secrets
import shutil
import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Any

import click
import orjson

from service.errors import UnreadableStreamError
from skipbo.client import SkipboError, UnavailableError
from skipbo.errors import CommandError
from skipbo.records.reader import lines
from skipbo.terminal.progress import tallying
from skipbo.terminal.text import printable


def given_ids(arguments: tuple[str, ...]) -> Iterator[str]:
    """The arguments, or else the words of standard input."""
    texts: Iterable[str] = arguments
    if arguments in ((), ("-",)):
        texts = (line.text for line in lines(sys.stdin.buffer))
    is_empty = True
    for word in (word for text in texts for word in text.split()):
        is_empty = False
        yield printable(word.strip('"').lower())
    if is_empty:
        raise CommandError("No ids were given. Name some games, or use --public or --all.")


def export_records(ids: Iterable[str], record_of: Callable[[str], Any], output: Path) -> None:
    """Write each id's record, if it has one. Raises CommandError if any fails."""
    try:
        with _spooled(ids) as (count, unique_ids):
            if str(output) == "-":
                summary = _write(unique_ids, count, record_of, sys.stdout.buffer)
            else:
                with _replacing(output) as file:
                    summary = _write(unique_ids, count, record_of, file)
    except BrokenPipeError:
        raise  # click ends quietly, as `| head` expects.
    except OSError as error:
        raise CommandError(f"Cannot write {output}: {error.strerror}.") from None
    click.echo(summary, err=True)


def _write(ids: Iterable[str], count: int, record_of: Callable[[str], Any], file: IO[bytes]) -> str:
    with tallying("Exported", count, to_stdout=file is sys.stdout.buffer) as tally:
        for id in ids:
            try:
                if (record := record_of(id)) is not None:
                    file.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
                    tally.done += 1
            except UnavailableError as error:
                raise CommandError(f"{error} {tally}") from None
            except (SkipboError, UnreadableStreamError) as error:
                tally.fail(f"{id:.80}: {error}")
            tally.advance(1)
    file.flush()
    if tally.failed:
        raise CommandError(str(tally))
    return str(tally)


@contextmanager
def _spooled(ids: Iterable[str]) -> Iterator[tuple[int, Iterator[str]]]:
    """How many different ids there are, and each once, in order. SCAN may repeat a key."""
    with closing(sqlite3.connect("")) as spool:  # The empty name is a temporary file.
        spool.execute("CREATE TABLE ids (id TEXT UNIQUE)")
        spool.executemany("INSERT OR IGNORE INTO ids VALUES (?)", ((id,) for id in ids))
        [count] = spool.execute("SELECT count(*) FROM ids").fetchone()
        yield count, (id for [id] in spool.execute("SELECT id FROM ids ORDER BY rowid"))


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the path's place only if all goes well. Else it is kept beside it."""
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    partial = target.with_name(f"{target.name}.{secrets.token_hex(3)}.partial")
    with partial.open("xb") as file:
        try:
            if target.exists():
                shutil.copymode(target, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        except BaseException as error:
            if not file.tell():
                partial.unlink()
            elif isinstance(error, CommandError):
                kept = f"{path} is unchanged; the records so far are in {partial}."
                raise CommandError(f"{error.message} {kept}") from None
            raise
    partial.replace(target)
