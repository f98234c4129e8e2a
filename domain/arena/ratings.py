"""Bradley-Terry ratings with a normal prior, on the Elo scale. Nothing here does I/O."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import exp, log, sqrt
from typing import NamedTuple, TypedDict

from domain.arena.intervals import Z_95, Estimate
from domain.arena.setup import Pairing
from domain.bots import rated_as

ANCHOR, ANCHOR_RATING = "greedy", 1000
_POINTS_PER_LOG_ODDS = 400 / log(10)
_PRIOR_VARIANCE = (700 / _POINTS_PER_LOG_ODDS) ** 2
_ANCHOR_VARIANCE = 1e-9
_MOST_STEPS = 100
_SETTLED = 1e-4

Matrix = list[list[float]]
Points = Mapping[Pairing, int]
"""The half points that the first of each pair has taken from the second."""


class RatedBot(TypedDict):
    name: str
    registered: bool
    games: int
    rating: Estimate


class _Belief(NamedTuple):
    """A joint normal distribution of some bots' strengths, in log odds against the anchor."""

    names: Sequence[str]
    means: Sequence[float]
    covariance: Matrix

    def about(self, names: Sequence[str]) -> "_Belief":
        """A bot that it does not know gets the prior."""
        places = {name: place for place, name in enumerate(self.names)}

        def covariance(one: str, other: str) -> float:
            if one in places and other in places:
                return self.covariance[places[one]][places[other]]
            return 0 if one != other else _ANCHOR_VARIANCE if one == ANCHOR else _PRIOR_VARIANCE

        means = [self.means[places[name]] if name in places else 0 for name in names]
        return _Belief(names, means, [[covariance(one, other) for other in names] for one in names])

    def rating(self, name: str) -> Estimate:
        place = self.names.index(name)
        value = ANCHOR_RATING + _POINTS_PER_LOG_ODDS * self.means[place]
        spread = Z_95 * _POINTS_PER_LOG_ODDS * sqrt(self.covariance[place][place])
        return {"value": round(value), "low": round(value - spread), "high": round(value + spread)}


def rate(points: Points, bots: Collection[str]) -> list[RatedBot]:
    """Every bot that has played, by the low end of its interval, so that luck does not lead.

    The built-in bots are rated by their games with each other, and each other bot by its games
    with them. So no registered bot can move any rating but its own, whatever it throws away.
    """
    built_in = {rated_as(bot): bot for bot in bots}
    by_player: defaultdict[str | None, dict[Pairing, int]] = defaultdict(dict)
    half_points: Counter[str] = Counter()
    for pair, taken in sorted(points.items()):
        by_player[next((name for name in pair if name not in built_in), None)][pair] = taken
        half_points.update(dict.fromkeys(pair, taken))
    field = _updated(_Belief([], [], []), by_player[None])
    rated = []
    for name, at_stake in half_points.items():
        belief = field.about([name]) if name in built_in else _updated(field, by_player[name])
        rated.append(
            RatedBot(
                name=built_in.get(name, name),
                registered=name not in built_in,
                games=at_stake // 2,
                rating=belief.rating(name),
            )
        )
    return sorted(rated, key=lambda bot: (-bot["rating"]["low"], bot["name"]))


def _updated(known: _Belief, points: Points) -> _Belief:
    """The belief about the bots in these games: the posterior's peak, and its curvature there."""
    names = sorted({name for pair in points for name in pair})
    prior = known.about(names)
    games = [(names.index(one), names.index(other), n / 2) for (one, other), n in points.items()]
    precision, means = _inverse(prior.covariance), list(prior.means)
    for _ in range(_MOST_STEPS):
        slope = _times(precision, [a - b for a, b in zip(prior.means, means, strict=True)])
        curvature = [row.copy() for row in precision]
        for winner, loser, wins in games:
            upset = 1 / (1 + exp(means[winner] - means[loser]))
            for one, other, sign in ((winner, loser, 1), (loser, winner, -1)):
                slope[one] += sign * wins * upset
                curvature[one][one] += wins * upset * (1 - upset)
                curvature[one][other] -= wins * upset * (1 - upset)
        covariance = _inverse(curvature)
        step = _times(covariance, slope)
        longest = max(map(abs, step), default=0)
        # Newton's method can overshoot from afar, so no step is longer than 1.
        means = [mean + move / max(1, longest) for mean, move in zip(means, step, strict=True)]
        if longest < _SETTLED:
            break
    return _Belief(names, means, covariance)


def _times(matrix: Matrix, vector: Sequence[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def _inverse(matrix: Matrix) -> Matrix:
    """Of a positive definite matrix of a few rows, which is not worth loading numpy for."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = rows[i] = [value / rows[i][i] for value in rows[i]]
        for j, row in enumerate(rows):
            if j != i:
                rows[j] = [a - row[i] * b for a, b in zip(row, pivot, strict=True)]
    return [row[size:] for row in rows]
