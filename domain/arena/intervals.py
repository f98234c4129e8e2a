"""A mean with its 95% interval, for values that lie between known bounds."""

from math import sqrt
from typing import NamedTuple, Self, TypedDict

Z_95 = 1.959964


class Estimate(TypedDict):
    value: float
    low: float
    high: float


class Sample(NamedTuple):
    """Independent values. Halves and quarters add exactly, so their order changes nothing."""

    size: int = 0
    total: float = 0
    squares: float = 0

    def plus(self, value: float) -> Self:
        return type(self)(self.size + 1, self.total + value, self.squares + value * value)


def estimate(sample: Sample, lowest: float, highest: float, z: float = Z_95) -> Estimate | None:
    """None for an empty sample.

    Each end is a normal bound, worked out as if one more value had fallen at that extreme. The
    plain interval would have no width after a clean sweep, and too little after a few games.
    """
    if not sample.size:
        return None
    low = max(lowest, _bound(sample.plus(lowest), -z))
    high = min(highest, _bound(sample.plus(highest), z))
    value = sample.total / sample.size
    return {"value": round(value, 5), "low": round(low, 5), "high": round(high, 5)}


def _bound(sample: Sample, standard_errors: float) -> float:
    mean = sample.total / sample.size
    variance = max(0.0, sample.squares - sample.total * mean) / (sample.size - 1)
    return mean + standard_errors * sqrt(variance / sample.size)
