"""How often one bot beats a table of another: `python -m benchmarks.bots.strength expert hard`.

Each deal is played once from every side of the table. The games of one deal share their luck,
so the intervals take a deal, not a game, as the sample.
"""

import argparse
import time
from math import sqrt
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

from benchmarks.bots.games import finish, finish_compiled

Z = NormalDist().inv_cdf(0.975)


class Score(NamedTuple):
    win: float
    margin: float
    unfinished: float


def score(left: list[int], side: int) -> Score:
    """From each side's stock left. The fewest wins, and a tie shares the win."""
    fewest, others = min(left), left[:side] + left[side + 1 :]
    return Score(
        win=(left[side] == fewest) / left.count(fewest),
        margin=fmean(others) - left[side],
        unfinished=fewest > 0,
    )


def play_deal(args: argparse.Namespace, seed: int, sides: int) -> Score:
    play, scores = finish_compiled if args.compiled else finish, []
    for side in range(sides):
        bots = [args.bot if seat % sides == side else args.others for seat in range(args.seats)]
        scores.append(score(play(bots, seed, preset=args.preset, teams=args.teams)[:sides], side))
    return Score(*map(fmean, zip(*scores, strict=True)))


def win_interval(wins: list[float]) -> tuple[float, float]:
    """Wilson's interval, for as many independent games as would vary as these deals do."""
    rate, spread = fmean(wins), variance(wins)
    games = len(wins) * (rate * (1 - rate) / spread if spread else 1)
    centre = rate + Z**2 / (2 * games)
    radius = Z * sqrt(rate * (1 - rate) / games + (Z / (2 * games)) ** 2)
    return (centre - radius) / (1 + Z**2 / games), (centre + radius) / (1 + Z**2 / games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot")
    parser.add_argument("others")
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--teams", action="store_true")
    parser.add_argument("--preset", default="classic")
    parser.add_argument("--compiled", action="store_true", help="for greedy and the searching bots")
    args = parser.parse_args()

    sides = args.seats // 2 if args.teams else args.seats
    deals = [play_deal(args, seed, sides) for seed in range(args.games // sides)]
    wins, margins, unfinished = map(list, zip(*deals, strict=True))
    low, high = win_interval(wins)
    print(
        f"{args.bot} against {args.others}, {args.preset}, {args.seats} seats, {sides} sides, "
        f"{len(deals) * sides} games: wins {fmean(wins):.2%} ({low:.2%} to {high:.2%}), "
        f"margin {fmean(margins):.2f} ± {Z * sqrt(variance(margins) / len(deals)):.2f}, "
        f"blocked or out of moves {fmean(unfinished):.2%}, {time.process_time():.0f} s of CPU"
    )


if __name__ == "__main__":
    main()
