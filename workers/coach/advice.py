"""Which lines to advise: `expert`'s, unless a more natural one is as good as far as it can tell."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from domain.cards import WILD
from domain.game.views import View
from domain.moves import DISCARDS_FROM, HAND, Discard, Move
from workers.bots.engine.lines import expert_lines, expert_score
from workers.coach.outcomes import Outcome

RUNS = 8
"""How many runs of plays get a careful look."""
ENDINGS_A_RUN = 2


class Judged(NamedTuple):
    outcome: Outcome
    score: float


def judged_lines(view: View) -> list[Judged]:
    """The line to advise, and then the others by their scores."""
    if not view["legal_moves"]:
        raise ValueError("This view has no legal moves: it is not the view of the seat in turn.")
    lines = [
        Judged(Outcome(view, moves), expert_score(view, moves))
        for line in expert_lines(view, RUNS)
        for moves in _with_each_discard(view, line.moves)
    ]
    lines.sort(key=lambda line: -line.score)
    return lines


def really_different(lines: list[Judged], most: int) -> list[Judged]:
    """In their order. Other discards after the same plays must not crowd out other plays."""
    distinct: dict[Hashable, Judged] = {}
    for line in lines:
        distinct.setdefault((_plays(line.outcome), line.outcome.discarded), line)
    ranked, endings = [], Counter[Hashable]()
    for place, line in enumerate(distinct.values()):
        endings[_plays(line.outcome)] += 1
        ranked.append((endings[_plays(line.outcome)] > ENDINGS_A_RUN, place, line))
    return [line for *_, line in sorted(sorted(ranked)[:most], key=lambda each: each[1])]


def _plays(outcome: Outcome) -> Hashable:
    """Their order makes no difference, nor where a card came from, nor which of two like piles."""
    cards = sorted(laid.card for laid in outcome.laid)
    return tuple(cards), tuple(sorted(outcome.heights)), outcome.stock_card is None


def _with_each_discard(view: View, moves: list[Move]) -> Iterator[list[Move]]:
    """Like `expert`, it discards a wild only from a hand of nothing else."""
    yield moves
    if not isinstance(moves[-1], Discard):
        return
    left = Outcome(view, moves[:-1])
    piles = list(left.piles.values())[: view["rules"]["discard_piles"]]
    for card in dict.fromkeys(left.hand):
        for number, pile in enumerate(piles):
            discard = DISCARDS_FROM[HAND[card]][number]
            if card != WILD and piles.index(pile) == number and discard != moves[-1]:
                yield [*moves[:-1], discard]
