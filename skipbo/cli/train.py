"""`skipbo train`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, writable=True, path_type=Path))
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="Of every deal.")
@click.option(
    "--length",
    type=click.FloatRange(0, 100, min_open=True),
    default=1.0,
    show_default=True,
    help="Multiplies the number of games.",
)
def train(folder: Path, seed: int, length: float) -> None:
    """Train hard and expert from nothing, and write their weights into FOLDER.

    It takes about an hour on two cores. The bots read theirs from workers/bots/weights.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise click.FileError(str(folder), error.strerror) from error

    from workers.training import course

    course.train(folder, click.echo, length, seed)
