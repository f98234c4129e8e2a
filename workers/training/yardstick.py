"""`greedy`, compiled, for training to measure itself by. A test holds it to the real one."""

from workers.bots.engine.compiler import compiled
from workers.bots.engine.sight import Sight
from workers.bots.engine.table import (
    CARD_CODES,
    FIRST_DISCARD,
    FIRST_PILE,
    FIRST_STOCK,
    NO_CARD,
    PASS,
    PILES,
    SOURCES,
    WILD,
    move_of,
)
from workers.bots.engine.tree import card_from

_OWN_SOURCES = (*range(FIRST_PILE, FIRST_PILE + PILES), *range(1, CARD_CODES))
_SAME_RANK, _EMPTY, _ABOVE, _OTHER = range(4)


@compiled
def greedy_move(sight: Sight) -> int:
    """For games without teams."""
    position, piles = sight.start, sight.rules.building_piles
    for source in range(FIRST_STOCK, SOURCES):
        card = card_from(sight, position, source)
        for pile in range(piles):
            if card in (WILD, position.heights[pile] + 1):
                return move_of(source, pile)
    wild_source, tallest = NO_CARD, 0
    for source in _OWN_SOURCES:
        card = card_from(sight, position, source)
        if card == WILD and wild_source == NO_CARD:
            wild_source = source
        for pile in range(piles):
            if card == position.heights[pile] + 1:
                return move_of(source, pile)
            if position.heights[pile] > position.heights[tallest]:
                tallest = pile
    return move_of(wild_source, tallest) if wild_source else _end_turn(sight)


@compiled
def _end_turn(sight: Sight) -> int:
    position, card = sight.start, WILD
    if position.held == 0:
        return PASS
    while position.hand[card] == 0:
        card -= 1
    best, least = 0, (_OTHER + 1, 0)
    for pile in range(sight.rules.own_piles):
        depth = position.depths[pile]
        top = sight.piles.cards[pile, depth]
        kind = _SAME_RANK if top == card else _ABOVE if top > card else _OTHER if depth else _EMPTY
        preference = (kind, depth if kind == _OTHER else top)
        if preference < least:
            best, least = pile, preference
    return move_of(card, FIRST_DISCARD + best)
