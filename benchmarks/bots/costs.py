"""Whether a review's costs come true: `python -m benchmarks.bots.costs`.

A bot plays `expert`, and the review names its costliest turn. Then the cards that it could not see
are dealt afresh, and experts play to the end from the played line and from the better one.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import count, islice

import numpy as np

from benchmarks.bots.games import play
from domain.game.commands import MakeMove
from domain.game.decide import decide
from domain.game.evolve import replay
from domain.game.state import Game
from domain.game.views import view
from workers.bots.engine.lines import expert_line
from workers.coach import review
from workers.coach.odds import chances_at_end
from workers.coach.rollouts import redealt


def outcome(game: Game, moves: Sequence[str]) -> float:
    """For the seat in turn. It shares neither a deal nor a short cut with the review."""
    seat = game.to_move
    while True:
        for move in moves:
            game = replay(list(decide(game, MakeMove(game.to_move, move), 0, tuple)), game)
            if game.result:
                return chances_at_end(game)[seat]
        moves = [move.notation for move in expert_line(view(game, game.to_move)).moves]


def trials(bot: str, seats: int, stock: int, deals: int) -> Iterator[tuple[int, float, float]]:
    """For each game with a mistake: the games so far, the cost claimed and the cost shown."""
    for seed in count():
        seat = seed % seats
        bots = [bot if each == seat else "expert" for each in range(seats)]
        events, games = zip(*play(bots, seed, stock_size=stock), strict=True)
        if turns := [turn for turn in review(events)["costliest_turns"] if turn["seat"] == seat]:
            turn, before = turns[0], games[turns[0]["version"] - 1]
            dealt = (redealt(before, f"benchmark {seed} {deal}") for deal in range(deals))
            losses = [outcome(it, turn["better"]) - outcome(it, turn["played"]) for it in dealt]
            yield seed + 1, turn["cost"], float(np.mean(losses))


def report(results: Sequence[tuple[int, float, float]]) -> None:
    _, claimed, shown = 100 * np.array(results).T
    print(f"{len(results)} of {results[-1][0]} games had a mistake.")
    print("| claims | mean claim | playing on | difference, with 95% interval |\n|---|---|---|---|")
    smaller, larger = np.array_split(claimed.argsort(), 2)
    for name, chosen in (("all", slice(None)), ("smaller half", smaller), ("larger half", larger)):
        excess = (claimed - shown)[chosen]
        margin = 1.96 * excess.std(ddof=1) / len(excess) ** 0.5
        means = f"{claimed[chosen].mean():.1f} | {shown[chosen].mean():.1f}"
        print(f"| {name} | {means} | {excess.mean():+.1f} ± {margin:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", nargs="?", default="medium")
    parser.add_argument("--games", type=int, default=200, help="that have a mistake")
    parser.add_argument("--deals", type=int, default=20, help="for each of them")
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--stock", type=int, default=10)
    args = parser.parse_args()
    report(list(islice(trials(args.bot, args.seats, args.stock, args.deals), args.games)))


if __name__ == "__main__":
    main()
