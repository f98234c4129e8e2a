"""How a review's chances compare with real outcomes: `python -m benchmarks.bots.calibration`.

Every seat's chance at every version before the end is one forecast. The Brier score is their mean
squared error; the peer always forecasts an even share.
"""

import argparse
import time

import numpy as np

from benchmarks.bots.games import play
from workers.coach import review

BANDS = 10


def forecasts(bots: list[str], seed: int, preset: str) -> tuple[np.ndarray, float]:
    """One game's pairs of forecast and outcome, and the CPU seconds that its review took."""
    events = [event for event, _ in play(bots, seed, preset=preset)]
    started = time.process_time()
    *before, outcome = (entry["seats"] for entry in review(events)["chances"])
    pairs = np.column_stack([np.ravel(before), np.tile(outcome, len(before))])
    return pairs, time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["expert", "expert"])
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--preset", default="classic")
    args = parser.parse_args()

    games = [forecasts(args.bots, seed, args.preset) for seed in range(args.games)]
    forecast, outcome = np.concatenate([pairs for pairs, _ in games]).T
    bands = np.minimum(forecast * BANDS, BANDS - 1).astype(int)
    print(f"{' '.join(args.bots)}, {args.preset}, {args.games} games")
    print("| forecasts | share of all | mean forecast | won |\n|---|---|---|---|")
    miss = 0.0
    for band in np.unique(bands):
        inside = bands == band
        said, won = forecast[inside].mean(), outcome[inside].mean()
        miss += inside.mean() * abs(said - won)
        span = f"{100 * band // BANDS}-{100 * (band + 1) // BANDS}%"
        print(f"| {span} | {inside.mean():.1%} | {said:.1%} | {won:.1%} |")
    print(
        f"Brier score {np.mean((forecast - outcome) ** 2):.3f}, "
        f"against {np.mean((1 / len(args.bots) - outcome) ** 2):.3f} for even shares. "
        f"Mean miss {miss:.1%}. A review took {np.mean([cpu for _, cpu in games]):.2f} s of CPU, "
        f"for {len(forecast) / len(args.bots) / args.games:.0f} moves."
    )


if __name__ == "__main__":
    main()
