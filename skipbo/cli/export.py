"""`skipbo export`."""

import sys
from contextlib import ExitStack
from pathlib import Path

import click
from click.core import ParameterSource

from skipbo.cli.remote import connected, server_option
from skipbo.server.options import option


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--public", is_flag=True, help="Every finished game that the server lists.")
@click.option("--all", "everything", is_flag=True, help="Every finished game at --redis-url.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path),
    default="-",
    help="Replaced only if the whole export succeeds. The default is standard output.",
)
@server_option
@option("--redis-url", metavar="URL", help="The games' Redis, for --all.")
def export(
    ids: tuple[str, ...],
    public: bool,
    everything: bool,
    output: Path,
    server: str,
    redis_url: str | None,
) -> None:
    """Write finished games' records as JSON Lines.

    Name the games by id, as arguments or on standard input, or with --public or --all. A game that
    cannot be exported is reported, the rest go on, and the exit status is 1.
    """
    from skipbo.records.exporter import export_records, given_ids

    source = click.get_current_context().get_parameter_source("redis_url")
    everything = everything or source is ParameterSource.COMMANDLINE
    choices = bool(ids) + public + everything
    if choices > 1 or (not choices and sys.stdin.isatty()):
        raise click.UsageError("Give one of: games' ids, --public, or --all with --redis-url.")
    with ExitStack() as stack:
        if not everything:
            client = stack.enter_context(connected(server))
            listed = (view["id"] for view in client.public_games("finished"))
            wanted = listed if public else given_ids(ids)
            export_records(wanted, lambda id: client.game(id).record(), output)
        elif redis_url:
            from skipbo.records.stored import open_store

            store = stack.enter_context(open_store(redis_url))
            export_records(store.ids(), store.record, output)
        else:
            raise click.UsageError("--all reads Redis, so it needs --redis-url.")
