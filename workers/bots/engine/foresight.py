"""A second look at the best lines: what would the seat do after each card that could come up?"""

from workers.bots.engine.compiler import compiled
from workers.bots.engine.reach import Position
from workers.bots.engine.search import NO_NODE, Brain, Mind, search, take_best, trace, wins
from workers.bots.engine.sight import observe
from workers.bots.engine.table import CARD_CODES, NO_CARD, STOCKS_IN_REACH, Table

CLOSE = 0.35
"""A line that trails the best by more stock cards than this gets no second look."""


@compiled
def think(table: Table, mind: Mind, brain: Brain) -> int:
    """Leave the mover's best line in `mind.line`, and return its node."""
    observe(table, mind.sight)
    tree = mind.tree
    best = search(mind, brain, brain.effort, mind.sight.start, tree)
    if brain.second_looks and not wins(mind.sight, tree.nodes[best].position):
        best = _reconsider(mind, brain, best)
    trace(tree, best, mind.line)
    return best


@compiled
def _reconsider(mind: Mind, brain: Brain, best: int) -> int:
    tree = mind.tree
    floor, rivals = tree.nodes[best].score - CLOSE, 0
    for number in range(tree.size):
        node = tree.nodes[number]
        node.settled = node.score < floor
        rivals += not node.settled
    if rivals == 1:
        return best
    best = NO_NODE
    for _ in range(brain.second_looks):
        number = take_best(tree)
        if number == NO_NODE:
            break
        node = tree.nodes[number]
        if node.position.stock_played:
            node.score = after_stock_card(mind, brain, node.position, node.score)
        if best == NO_NODE or node.score > tree.nodes[best].score:
            best = number
    return best


@compiled
def after_stock_card(mind: Mind, brain: Brain, position: Position, guess: float) -> float:
    """The mean score of the best sequel, over the cards that the stock could turn up."""
    sight, start = mind.sight, mind.sequel_start
    stock = 0 if position.stock_tops[0] != sight.start.stock_tops[0] else STOCKS_IN_REACH - 1
    if sight.stock_counts[stock] == 1 or sight.unseen_count == 0:
        return guess
    mind.sequel_start = position
    start.stock_played = 0
    sight.stock_left -= 1
    total = 0.0
    for card in range(NO_CARD + 1, CARD_CODES):
        if sight.unseen[card]:
            start.stock_tops[stock] = card
            best = search(mind, brain, brain.sequel_effort, start, mind.sequel)
            total += sight.unseen[card] * mind.sequel.nodes[best].score
    sight.stock_left += 1
    return 1 + total / sight.unseen_count
