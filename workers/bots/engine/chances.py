"""Each side's chance of winning, from the stocks left and what `expert` thinks of the position.

It is a multinomial logistic model. A lead counts for more as the end nears, so most of the
evidence is divided by the square root of the cards that the two leading sides have left.
"""

from typing import Any

import numpy as np

EVIDENCE = ("stock_left", "log_stock_left", "in_turn", "score")


def evidence(stocks_left: Any, in_turn: Any, scores: Any) -> Any:
    """By position, side and kind of evidence. A side that is not playing has 0 cards left."""
    playing = stocks_left > 0
    leading = np.sort(np.where(playing, stocks_left, np.inf))[:, :2]
    scale = np.sqrt(leading.mean(axis=1, keepdims=True))
    kinds = [
        stocks_left / scale,
        np.log(np.maximum(stocks_left, 1)),
        in_turn / scale,
        in_turn * scores[:, None] / scale,
    ]
    return np.stack(kinds, axis=-1)


def chances(stocks_left: Any, known: Any, weights: Any) -> Any:
    """By position and side, for evidence that is `known`."""
    strength = np.where(stocks_left > 0, known @ weights, -np.inf)
    odds = np.exp(strength - strength.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
