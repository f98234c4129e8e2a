"""Running a local arena: the progress bar, the records, and word of any forfeit."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from pathlib import Path
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from domain.arena.scores import Tally
from skipbo.errors import CommandError
from skipbo.terminal.text import printable
from workers.arena.local import Plan
from workers.arena.pool import play_all, usable_cores

Tallies = dict[tuple[str, str], Tally]

_REDRAW_SECONDS = 0.1
_FORFEITS_TOLD = 3


def run(plan: Plan, processes: int | None, records: Path | None) -> tuple[Tallies, bool]:
    """The scores, and whether they are complete: Ctrl-C keeps what has been played."""
    tallies = dict.fromkeys(plan.pairings, Tally())
    processes = min(processes or usable_cores(), plan.games_planned // 2)
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    forfeits: Counter[str] = Counter()
    try:
        with (
            _record_writer(records) as write,
            _progress_bar(console, plan.games_planned) as advance,
            closing(play_all(plan, processes)) as deals,
        ):
            for deal in deals:
                tallies[deal.pairing] = tallies[deal.pairing].plus(deal.outcomes)
                write(b"".join(deal.records))
                advance(len(deal.outcomes))
                for name, reason in deal.forfeits:
                    forfeits[name] += 1
                    if forfeits[name] <= _FORFEITS_TOLD:
                        console.print(f"{name} forfeits a game: {printable(reason)}")
    except KeyboardInterrupt:
        console.print("Stopped. These are the results so far.")
        return tallies, False
    except BrokenProcessPool:
        raise CommandError(
            "A process died in the middle of a game: a bot ended it, or memory ran out."
        ) from None
    return tallies, True


@contextmanager
def _record_writer(path: Path | None) -> Iterator[Callable[[bytes], object]]:
    if path is None:
        yield lambda _: None
        return
    if path.suffix.lower() == ".py":
        raise CommandError(f"--records would overwrite {path}. Name a file such as games.jsonl.")
    try:
        with path.open("wb") as file:
            yield file.write
    except OSError as error:
        raise CommandError(f"The records cannot be written to {path}: {error.strerror}.") from None


@contextmanager
def _progress_bar(console: Console, games: int) -> Iterator[Callable[[int], None]]:
    """It is redrawn from here, because a process that has threads should not fork."""
    progress = Progress(
        BarColumn(),
        MofNCompleteColumn(),
        "games",
        TimeRemainingColumn(),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_terminal,
    )
    task, drawn_at = progress.add_task("", total=games), 0.0

    def advance(played: int) -> None:
        nonlocal drawn_at
        progress.advance(task, played)
        if monotonic() - drawn_at > _REDRAW_SECONDS:
            progress.refresh()
            drawn_at = monotonic()

    with progress:
        yield advance
