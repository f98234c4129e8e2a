"""How a review's chances compare with real outcomes: `python -m benchmarks.bots.calibration`.

Every seat's chance at every version before the end is one forecast. The Brier score is their mean
squared error; the peer always forecasts an even share.
"""

import argparse
from collections.abc import Sequence

import numpy as np

from benchmarks.bots.games import play
from workers.coach.surveys import first_look

BANDS = 10


def forecasts(bots: list[str], seed: int, preset: str) -> np.ndarray:
    """One game's pairs of forecast and outcome."""
    events = [event for event, _ in play(bots, seed, preset=preset)]
    *before, outcome = (entry["seats"] for entry in first_look(events).chances)
    return np.column_stack([np.ravel(before), np.tile(outcome, len(before))])


def report(games: Sequence[np.ndarray], seats: int) -> None:
    """A game's forecasts share one outcome, so errors are worked out from whole games."""
    forecast, outcome = np.concatenate(games).T
    game = np.repeat(np.arange(len(games)), [len(pairs) for pairs in games])
    bands = np.minimum(forecast * BANDS, BANDS - 1).astype(int)
    print("| forecasts | share of all | mean forecast | won |\n|---|---|---|---|")
    miss = by_luck = 0.0
    for band in np.unique(bands):
        inside = bands == band
        said, won = forecast[inside].mean(), outcome[inside].mean()
        surprises = np.bincount(game[inside], (outcome - forecast)[inside] - (won - said))
        miss += inside.mean() * abs(said - won)
        by_luck += np.linalg.norm(surprises) / len(forecast) * np.sqrt(2 / np.pi)
        span = f"{100 * band // BANDS}-{100 * (band + 1) // BANDS}%"
        print(f"| {span} | {inside.mean():.1%} | {said:.1%} | {won:.1%} |")
    print(
        f"Brier score {np.mean((forecast - outcome) ** 2):.3f}, "
        f"against {np.mean((1 / seats - outcome) ** 2):.3f} for even shares. "
        f"Mean miss {miss:.1%}; perfect forecasts would miss by {by_luck:.1%} in so many games."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["expert", "expert"])
    parser.add_argument("--games", type=int, default=1500)
    parser.add_argument("--preset", default="classic")
    args = parser.parse_args()

    print(f"{' '.join(args.bots)}, {args.preset}, {args.games} games")
    report([forecasts(args.bots, seed, args.preset) for seed in range(args.games)], len(args.bots))


if __name__ == "__main__":
    main()
