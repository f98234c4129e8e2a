"""A progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from skipbo.terminal.text import printable


class Tally:
    """Counts the records that were done, and reports those that failed."""

    def __init__(self, progress: Progress, verb: str, total: int | None) -> None:
        self.done = self.failed = 0
        self._progress = progress
        self._verb = verb
        self._task = progress.add_task(str(self), total=total)

    def __str__(self) -> str:
        failures = f"; {self.failed:,} failed" if self.failed else ""
        return f"{self._verb} {self.done:,} record{'' if self.done == 1 else 's'}{failures}."

    def fail(self, message: str) -> None:
        self.failed += 1
        self._progress.console.out(printable(message), highlight=False)

    def advance(self, amount: int) -> None:
        self._progress.update(self._task, advance=amount, description=str(self))


@contextmanager
def tallying(verb: str, total: int | None, *, to_stdout: bool) -> Iterator[Tally]:
    """Output that goes to the same terminal is its own sign of progress, and would tear a bar."""
    with Progress(
        "{task.description}",
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not sys.stderr.isatty() or (to_stdout and sys.stdout.isatty()),
    ) as progress:
        yield Tally(progress, verb, total)
