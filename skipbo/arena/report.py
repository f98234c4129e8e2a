"""A local arena's results, for a person or for a program."""

from collections.abc import Sequence

import click
import orjson
from rich.cells import cell_len

from domain.arena.intervals import Estimate
from domain.arena.scores import PairingView, pairing_view, standings
from skipbo.arena.runner import Tallies
from workers.arena.local import Plan


def print_json(plan: Plan, tallies: Tallies) -> None:
    results = {
        "seed": plan.seed,
        "rules": plan.rules.options,
        "games_planned": plan.games_planned,
        "games_played": sum(tally.games for tally in tallies.values()),
        "pairings": _pairings(plan, tallies),
        "standings": standings(tallies),
    }
    click.echo(orjson.dumps(results, option=orjson.OPT_INDENT_2))


def print_table(plan: Plan, tallies: Tallies) -> None:
    pairings = _pairings(plan, tallies)
    rows = [
        [
            *pairing["names"],
            str(pairing["games"]),
            _shown(pairing["win_rate"], ".1%"),
            _shown(pairing["margin"], "+.1f"),
        ]
        for pairing in pairings
    ]
    _print_columns([["bot", "against", "games", "wins", "margin"], *rows])
    if len(pairings) > 1:
        lines = [[s["name"], str(s["games"]), f"{s['points']:.1f}"] for s in standings(tallies)]
        _print_columns([["bot", "games", "points"], *lines])
    for pairing in pairings:
        names = pairing["names"]
        for name, other, count in zip(names, names[::-1], pairing["forfeits"], strict=True):
            if count:
                click.echo(f"{name} forfeited {count} of its games against {other}.")
    click.echo(
        "Margin: the opponent's stock cards left, less the bot's. In brackets: 95% intervals."
    )
    click.echo(f"To play these deals again: --seed {plan.seed}")


def _pairings(plan: Plan, tallies: Tallies) -> list[PairingView]:
    return [pairing_view(names, tally, plan.rules.stock_size) for names, tally in tallies.items()]


def _shown(estimate: Estimate | None, form: str) -> str:
    if estimate is None:
        return "-"
    return f"{estimate['value']:{form}} ({estimate['low']:{form}} to {estimate['high']:{form}})"


def _print_columns(rows: Sequence[Sequence[str]]) -> None:
    """Nothing is wrapped or cut to fit the terminal, so a line can be pasted or searched for."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        )
        click.echo("  ".join(cells).rstrip())
    click.echo()
