"""`skipbo replay`."""

import re
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from skipbo.cli.remote import connected, server_option
from skipbo.errors import CommandError

if TYPE_CHECKING:
    from skipbo.terminal.histories import History

_ID = r"(?P<id>[0-9a-f]{24})"
_URL = rf"(?P<server>https?://[^?#]*?)(/v1)?(/games)?/?([?#].*?)?\b{_ID}\b.*"
_RETRY_SECONDS = 5


@click.command()
@click.argument("game", metavar="ID_OR_FILE")
@click.option("--seat", type=click.IntRange(0), help="Whose hand to show. The default is seat 0.")
@click.option("--at", type=click.IntRange(1), metavar="VERSION", help="Go to this version.")
@click.option("--line", type=click.IntRange(1), help="Which line of a JSON Lines file to replay.")
@server_option
def replay(game: str, seat: int | None, at: int | None, line: int | None, server: str) -> None:
    """Step through a game, from any seat.

    ID_OR_FILE is a game's id, its URL, or a record's file (- for standard input). A file needs no
    server. A game that has not finished is shown as a spectator sees it.

    \b
    right, left (l, h)   a move forward or back
    down, up (j, k)      a turn forward or back
    home, end (g, G)     the start or the end
    s, or 0 to 5         another seat
    q                    quit

    When the output is not a terminal, it prints every move and then the table.
    """
    from skipbo.terminal.screen import has_screen, step_through
    from skipbo.terminal.stepper import Stepper

    with ExitStack() as stack:
        history = _history(game, line, server, stack)
        stepper = Stepper(history, _viewer(history, seat))
        if at and at > stepper.last_version:
            raise CommandError(f"This game has versions 1 to {stepper.last_version}.")
        if has_screen():
            stepper.version = at or 1
            step_through(stepper)
        else:
            stepper.version = at or stepper.last_version
            click.echo("\n".join(stepper.transcript()).encode())


def _history(game: str, line: int | None, server: str, stack: ExitStack) -> "History":
    from skipbo.terminal.histories import ServedHistory

    found = re.fullmatch(_ID, game.strip(), re.I) or re.fullmatch(_URL, game.strip(), re.I)
    if not found or (found.re.pattern == _ID and Path(game).is_file()):
        return _recorded(game, line)
    client = stack.enter_context(connected(found.groupdict().get("server", server), _RETRY_SECONDS))
    return ServedHistory(client.game(found["id"].lower()))


def _recorded(name: str, line: int | None) -> "History":
    from domain.refusals import RefusalError
    from skipbo.records.reader import documents
    from skipbo.terminal.histories import RecordedHistory

    try:
        with click.open_file(name, "rb") as file:
            found = (one for one in documents(file) if line in (None, one.line))
            document = next(found, None)
            if line is None and next(found, None):
                click.echo("This is the file's first record. --line picks another.", err=True)
    except FileNotFoundError:
        raise CommandError(f"{name} is not a file, a game's id or a game's URL.") from None
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
    if document is None:
        raise CommandError(f"{name} has no record{f' on line {line}' if line else ''}.")
    try:
        return RecordedHistory(document.parse())
    except RefusalError as error:
        raise CommandError(f"{name}:{document.line}: {error}") from None


def _viewer(history: "History", seat: int | None) -> int | None:
    if seat is None:
        return history.viewers[0]
    if history.viewers == [None]:
        raise CommandError("A seat's cards stay hidden until the game has finished.")
    if seat not in history.viewers:
        raise CommandError(f"This game's seats are 0 to {len(history.viewers) - 2}.")
    return seat
