"""A local arena's results, for a person or for a program."""

from collections.abc import Sequence

import click
import orjson
from rich.cells import cell_len

from domain.arena.intervals import Estimate
from domain.arena.scores import PairingView, pairing_view
from skipbo.arena.results import Results


def print_json(results: Results) -> None:
    plan = results.plan
    document = {
        "seed": plan.seed,
        "rules": plan.rules.options,
        "seats": plan.seats,
        "games_planned": plan.games_planned,
        "games_played": results.games,
        "pairings": [
            {**pairing, "stronger": results.stronger(pair)}
            for pair, pairing in _pairings(results).items()
        ],
        "standings": results.standings,
        "verdict": " ".join(results.verdicts),
    }
    click.echo(orjson.dumps(document, option=orjson.OPT_INDENT_2))


def print_table(results: Results) -> None:
    plan, pairings = results.plan, _pairings(results).values()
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
        lines = [[s["name"], str(s["games"]), f"{s['points']:.1f}"] for s in results.standings]
        _print_columns([["bot", "games", "points"], *lines])
    click.echo("\n".join(results.verdicts))
    for pairing in pairings:
        names = pairing["names"]
        for name, other, count in zip(names, names[::-1], pairing["forfeits"], strict=True):
            if count:
                click.echo(f"{name} forfeited {count} of its games against {other}.")
    click.echo(
        "Margin: the opponent's stock cards left, less the bot's. In brackets: 95% intervals."
    )
    if len(plan.tables[0]) > 2:
        click.echo("A game that a third bot wins counts as half a win for each of a pair.")
    click.echo(f"To play these deals again: --seed {plan.seed}")


def _pairings(results: Results) -> dict[tuple[str, str], PairingView]:
    stock_size = results.plan.rules.stock_size
    return {pair: pairing_view(pair, tally, stock_size) for pair, tally in results.tallies.items()}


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
