"""`skipbo arena`."""

import secrets
from pathlib import Path
from typing import Any

import click

from domain.refusals import InvalidInputError
from domain.rules import BOUNDS, PRESETS, Rules, resolve_rules

_OPTION_TYPES: dict[str, Any] = dict.fromkeys(BOUNDS, click.INT) | {"must_play": click.BOOL}
_INTERRUPTED = 130


@click.command()
@click.argument("bots", nargs=-1, required=True, metavar="BOT BOT [BOT]...")
@click.option(
    "-n",
    "--games",
    default=1000,
    show_default=True,
    type=click.IntRange(min=2),
    help="Games for each pair of bots: an even number.",
)
@click.option(
    "--preset",
    default="classic",
    show_default=True,
    type=click.Choice(list(PRESETS), case_sensitive=False),
    help="The rules.",
)
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    help="Change a rule, such as stock_size=10. Can be repeated.",
)
@click.option(
    "--seed",
    type=click.IntRange(-(2**63), 2**63 - 1),
    metavar="N",
    help="Repeat a run. By default a new one is chosen, and printed.",
)
@click.option("--processes", type=click.IntRange(1, 1024), help="By default, one for each core.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@click.option(
    "--records",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write games' records to this file, one a line.",
)
@click.option(
    "--keep",
    type=click.Choice(["all", "won", "lost", "forfeited"], case_sensitive=False),
    help="Which records to write: all by default. Won and lost are by a pair's first bot.",
)
def arena(
    bots: tuple[str, ...],
    games: int,
    preset: str,
    options: tuple[str, ...],
    seed: int | None,
    processes: int | None,
    as_json: bool,
    records: Path | None,
    keep: str | None,
) -> None:
    """Measure bots against each other, with no server.

    A BOT is a built-in bot's name, or your own function as FILE.py:FUNCTION. Every pair of bots
    plays the same deals, each from both seats.

    \b
      skipbo arena my_bot.py:choose greedy
    """
    if len(bots) < 2:
        raise click.UsageError("Name at least two bots, such as: skipbo arena medium greedy")
    if games % 2:
        raise click.UsageError("--games must be even, since each deal is played from both seats.")
    if keep and not records:
        raise click.UsageError("--keep chooses among records, so it needs --records FILE.")
    if str(records) == "-":
        raise click.UsageError("Standard output has the results, so --records needs a file.")
    rules = _rules(preset, options)

    from skipbo.arena.entrants import enter
    from skipbo.arena.report import print_json, print_table
    from skipbo.arena.runner import run
    from workers.arena.local import Plan

    seed = secrets.randbelow(10**9) if seed is None else seed
    plan = Plan(enter(bots), rules, games, seed, (keep or "all") if records else None)
    tallies, is_complete = run(plan, processes, records)
    (print_json if as_json else print_table)(plan, tallies)
    if not is_complete:
        raise SystemExit(_INTERRUPTED)


def _rules(preset: str, options: tuple[str, ...]) -> Rules:
    overrides = {}
    for option in options:
        name, _, value = (part.strip().lower() for part in option.partition("="))
        name = name.replace("-", "_")
        if name not in _OPTION_TYPES or not value:
            raise click.UsageError(
                f"--option takes NAME=VALUE, not {option!r}. The names: {', '.join(_OPTION_TYPES)}."
            )
        try:
            overrides[name] = _OPTION_TYPES[name].convert(value, None, None)
        except click.BadParameter as error:
            raise click.UsageError(f"--option {name}: {error.message}") from None
    try:
        return resolve_rules(2, preset, **overrides)
    except InvalidInputError as error:
        raise click.UsageError(str(error)) from None
