"""Looking past the end of a line, at each stock card or new hand that it may bring."""

import numpy as np

from workers.bots.engine.compiler import compiled
from workers.bots.engine.records import Array
from workers.bots.engine.search import NO_NODE, WON, Brain, Mind, search, take_best, trace
from workers.bots.engine.sight import observe
from workers.bots.engine.table import CARD_CODES, Table
from workers.bots.engine.tree import NO_MOVE, Node

CLOSE_CALL = 0.3
"""In stock cards. A line that trails the best by more is not worth a second look."""
HANDS = 24
TRUST_IN_HANDS = 0.7
"""A sample of hands has its own error, so the network's estimate keeps a say."""


@compiled
def think(table: Table, mind: Mind, brain: Brain) -> int:
    """Leave the mover's best line in `mind.line`, and return its node."""
    observe(table, mind.sight)
    nodes = mind.tree.nodes
    best = number = search(mind, brain, mind.tree, brain.effort)
    bar = nodes[best].score - CLOSE_CALL
    for _ in range(0 if nodes[best].score == WON else brain.foresight):
        if number == NO_NODE or nodes[number].score < bar:
            break
        foresee(mind, brain, nodes[number])
        if nodes[number].score > nodes[best].score:
            best = number
        number = take_best(mind.tree)
    trace(mind.tree, best, mind.line)
    return best


@compiled
def foresee(mind: Mind, brain: Brain, node: Node) -> None:
    """If the turn goes on after this line, score it by the best lines that can follow."""
    sight, position = mind.sight, node.position
    if node.last_move != NO_MOVE:
        return
    mind.present = sight.start
    sight.start = position
    # With teams, the stock that was played from may be empty while the game goes on.
    if position.stock_played and not sight.rules.teams:
        node.score = 1 + _mean_over_stock_cards(mind, brain)
    elif position.held == 0 < sight.rules.hand_size <= min(sight.supply, sight.unseen_count):
        node.score += TRUST_IN_HANDS * (_mean_over_hands(mind, brain) - node.score)
    sight.start = mind.present


@compiled
def _best_score(mind: Mind, brain: Brain) -> float:
    return mind.later_tree.nodes[search(mind, brain, mind.later_tree, brain.later_effort)].score


@compiled
def _mean_over_stock_cards(mind: Mind, brain: Brain) -> float:
    sight, total = mind.sight, 0.0
    sight.start.stock_played = 0
    sight.stock_left -= 1
    for card in range(1, CARD_CODES):
        if sight.unseen[card]:
            sight.start.stock_tops[0] = card
            total += sight.unseen[card] * _best_score(mind, brain)
    sight.stock_left += 1
    return total / max(sight.unseen_count, 1)


@compiled
def _mean_over_hands(mind: Mind, brain: Brain) -> float:
    """The hands are dealt one after another from the unseen cards, which evens out their luck."""
    sight, total, left = mind.sight, 0.0, 0
    np.random.seed(0)  # Every line meets the same hands, and a view always gets the same move.
    sight.start.held = sight.rules.hand_size
    for _ in range(HANDS):
        if left < sight.rules.hand_size:
            left = sight.unseen_count
            for card in range(CARD_CODES):
                mind.undealt[card] = sight.unseen[card]
        _deal_hand(mind, left)
        left -= sight.rules.hand_size
        total += _best_score(mind, brain)
    return total / HANDS


@compiled
def _deal_hand(mind: Mind, left: int) -> None:
    hand = mind.sight.start.hand
    for card in range(CARD_CODES):
        hand[card] = 0
    for dealt in range(mind.sight.rules.hand_size):
        card = card_at_random(mind.undealt, left - dealt)
        mind.undealt[card] -= 1
        hand[card] += 1


@compiled
def card_at_random(counts: Array[int], total: int) -> int:
    """From so many of each card."""
    card, place = 0, int(np.random.random() * total)
    while place >= 0:
        card += 1
        place -= counts[card]
    return card
