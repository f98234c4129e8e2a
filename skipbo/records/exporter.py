"""Exporting any number of games in flat memory, as records or as a table."""

import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click
import orjson

from domain.refusals import RefusalError
from service.errors import UnreadableStreamError
from skipbo.client import SkipboError, UnavailableError
from skipbo.errors import CommandError
from skipbo.records.finished import FinishedGame, events_of
from skipbo.records.output import writing
from skipbo.records.reader import Document, documents, opened
from skipbo.records.tables import CsvTable
from skipbo.terminal.progress import tallying
from skipbo.terminal.text import printable


class _Item(NamedTuple):
    place: str
    text: Callable[[], bytes | None]
    """None for a game that is passed over."""
    progress: int
    """How far along the whole it ends."""


def ids_in(texts: Iterable[str]) -> Iterator[str]:
    is_empty = True
    for word in (word for text in texts for word in text.split()):
        is_empty = False
        yield printable(word.strip('"').lower())
    if is_empty:
        raise CommandError("No ids were given. Name some games, or use --public or --all.")


def export_records(ids: Iterable[str], record_of: Callable[[str], Any], output: Path) -> None:
    """Write each id's record, if it has one. Raises CommandError if any fails."""

    def line(id: str) -> bytes | None:
        record = record_of(id)
        return None if record is None else orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)

    with _spooled(ids, line) as (items, count):
        _write(items, count, output, "Exported")


def export_games(
    ids: Iterable[str], game_of: Callable[[str], FinishedGame | None], table: CsvTable, output: Path
) -> None:
    def rows(id: str) -> bytes | None:
        return table.lines(game) if (game := game_of(id)) else None

    with _spooled(ids, rows) as (items, count):
        _write(items, count, output, table.verb, table.header)


def export_file(name: str, table: CsvTable, output: Path) -> None:
    with opened(name) as file:
        path = Path(name)
        if name == "-" or not path.is_file():
            export_documents(name, documents(file), table, output)
        elif output.exists() and output.samefile(path):
            raise CommandError(f"The table would replace {name}. Give -o another file.")
        else:
            export_documents(name, documents(file), table, output, file.tell, path.stat().st_size)


def export_documents(
    name: str,
    found: Iterable[Document],
    table: CsvTable,
    output: Path,
    position: Callable[[], int] = lambda: 0,
    size: int | None = None,
) -> None:
    def rows(document: Document) -> bytes:
        return table.lines(FinishedGame(document.line, events_of(document.parse())))

    def items() -> Iterator[_Item]:
        document = None
        for document in found:
            yield _Item(f"{name}:{document.line}", partial(rows, document), position())
        if document is None:
            raise CommandError(f"{name} has no record.")

    _write(items(), size, output, table.verb, table.header)


def _write(
    items: Iterable[_Item], total: int | None, output: Path, verb: str, header: bytes = b""
) -> None:
    with (
        writing(output) as file,
        tallying(verb, total, to_stdout=file is sys.stdout.buffer) as tally,
    ):
        reached = 0
        for item in items:
            try:
                if (text := item.text()) is not None:
                    file.write(text if tally.done else header + text)
                    file.flush()
                    tally.done += 1
            except UnavailableError as error:
                raise CommandError(f"{error} {tally}") from None
            except (RefusalError, SkipboError, UnreadableStreamError) as error:
                tally.fail(f"{item.place}: {error}")
            tally.advance(item.progress - reached)
            reached = item.progress
        if tally.failed:
            raise CommandError(str(tally))
        if not tally.done:
            file.write(header)  # pandas reads a table with no rows, but not an empty file.
    click.echo(str(tally), err=True)


@contextmanager
def _spooled(
    ids: Iterable[str], text_of: Callable[[str], bytes | None]
) -> Iterator[tuple[Iterator[_Item], int]]:
    """Each id once, in order, and how many that is. SCAN may repeat a key."""
    with closing(sqlite3.connect("")) as spool:  # The empty name is a temporary file.
        spool.execute("CREATE TABLE ids (id TEXT UNIQUE)")
        spool.executemany("INSERT OR IGNORE INTO ids VALUES (?)", ((id,) for id in ids))
        [count] = spool.execute("SELECT count(*) FROM ids").fetchone()
        listed = enumerate(spool.execute("SELECT id FROM ids ORDER BY rowid"), 1)
        yield (_Item(id[:80], partial(text_of, id), done) for done, [id] in listed), count
