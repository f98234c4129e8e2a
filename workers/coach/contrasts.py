"""What one line has over another. Each point is said of both, so none can be true of both."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.cards import WILD, spoken
from workers.bots.seat_options import rank
from workers.coach import words
from workers.coach.outcomes import Outcome
from workers.coach.prospects import Way, opponents_ways, own_way, ranks_in_reach

CLOSE = 2
"""A seat that lacks no more cards than this may well have them, or draw them."""
FAR = 5
"""One that lacks this many is no threat."""


class Contrast(NamedTuple):
    weight: float
    """Roughly, in stock cards. It only chooses what to say."""
    gain: str
    """Of the better line, as in "It saves a wild"."""
    loss: str


def main_contrast(better: Outcome, worse: Outcome) -> Contrast | None:
    race = (_stock, threats, _new_hand, _wilds, _own_way, _next_stock_card)
    tidiness = (_room, _piles, _thrift, _card_discarded, _card_covered)
    found = (each for kind in (*race, *tidiness) for each in kind(better, worse))
    return max(found, default=None)


def threats(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    ways = zip(opponents_ways(better), opponents_ways(worse), strict=True)
    for order, (safe, risky) in enumerate(ways):
        who, goal = words.opponent(worse.view, order), risky.goal
        if len(risky.missing) >= min(len(safe.missing), FAR):
            continue
        if not risky.steps:
            loss = f"leaves a pile ready for {who}'s {goal}"
        elif not risky.missing:
            loss = f"lets {who} reach their {goal} with discards alone"
        elif len(risky.missing) <= CLOSE:
            loss = f"leaves {who} needing only {words.listed(risky.missing)} for their {goal}"
        else:
            loss = f"leaves {who} needing only {len(risky.missing)} more cards for their {goal}"
        weight = (_likelihood(risky) - _likelihood(safe)) / (1 + order)
        yield Contrast(weight, f"makes {who}'s {goal} harder to reach", loss)


def _likelihood(way: Way) -> float:
    return 0.55 ** len(way.missing)


def _stock(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if better.stock_card and not worse.stock_card:
        loss = f"leaves {words.stock_card(better)} unplayed"
        if better.wins:
            yield Contrast(100, "wins the game", loss)
        yield Contrast(1, f"plays {words.stock_card(better, 'from')}", loss)


def _new_hand(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if better.earns_new_hand and not worse.empties_hand:
        gain = "empties your hand, so you draw new cards and go on"
        if worse.ends_turn:
            yield Contrast(0.9, gain, "ends the turn without earning a new hand")
        else:
            yield Contrast(0.1, gain, f"leaves you holding {words.listed(worse.hand)}")


def _wilds(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if (saved := worse.wilds_spent - better.wilds_spent) > 0:
        kept, spent = ("a wild" if n == 1 else f"{n} wilds" for n in (saved, worse.wilds_spent))
        yield Contrast(0.6 * saved, f"saves {kept} for later", f"spends {spent}")
    first, second = better.stock_card, worse.stock_card
    if first and second and first.card != WILD == second.card:
        wild = words.stock_card(worse)
        yield Contrast(0.3, f"saves {wild}, which fits at any time", f"spends {wild}")


def _own_way(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if better.stock_card or worse.stock_card:
        return
    near, far = own_way(better), own_way(worse)
    if len(near.missing) < len(far.missing):
        goal = words.goal(better, near.goal)
        if near.missing:
            gain = f"leaves you needing only {words.listed(near.missing)} to reach {goal}"
        else:
            gain = f"leaves you all that you need to reach {goal}"
        missing, goal = words.listed(far.missing), words.goal(worse, far.goal)
        loss = f"leaves you needing {missing} to reach {goal}"
        yield Contrast(0.7 * (_likelihood(near) - _likelihood(far)), gain, loss)


def _next_stock_card(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if not (better.stock_card and worse.stock_card and better.turns_up_card):
        return
    if (extra := len(worse.laid) - len(better.laid)) > 0:
        loss = f"commits {words.counted(extra, 'more card')} before you see the next stock card"
        yield Contrast(0.05, "turns up the next stock card sooner", loss)
    wide, narrow = ranks_in_reach(better), ranks_in_reach(worse)
    if wide and narrow and len(wide) > len(narrow):
        reach = "within reach for the next stock card"
        gain = f"leaves {len(wide)} ranks {reach}"
        loss = f"leaves only {words.counted(len(narrow), 'rank')} {reach}"
        yield Contrast(0.08 * (len(wide) - len(narrow)), gain, loss)


def _room(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    fewer, size = len(worse.hand) - len(better.hand), better.view["rules"]["hand_size"]
    if fewer <= 0 or better.before.cards_to_draw < size:
        return
    if better.ends_turn and worse.ends_turn:
        gain = f"makes room to draw {size - len(better.hand)} cards next turn"
        loss = f"makes room to draw only {words.counted(size - len(worse.hand), 'card')}"
        yield Contrast(0.1 * fewer, gain, loss)
    elif better.stock_card and worse.stock_card:
        cards = words.counted(fewer, "card")
        loss = f"leaves you {cards} further from a new hand"
        yield Contrast(0.1 * fewer, f"gets you {cards} nearer to a new hand", loss)


def _piles(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    piles = "stacks" if better.view["rules"]["face_up_stacks"] else "discard piles"
    many, few = (sum(laid.source in line.piles for laid in line.laid) for line in (better, worse))
    if many > few:
        cleared = f"only {words.counted(few, 'card')}" if few else "nothing"
        gain = f"clears {words.counted(many, 'card')} off the {piles}"
        yield Contrast(0.04 * (many - few), gain, f"clears {cleared} off the {piles}")


def _thrift(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if (extra := len(worse.laid) - len(better.laid)) <= 0 or worse.stock_card:
        return
    if not worse.is_closer_than(better):
        cards = words.counted(extra, "more card")
        loss = f"uses up {cards}, and gets no closer to a stock card"
        yield Contrast(0.03 * extra, f"keeps {cards} to build with", loss)


def _card_discarded(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    spare, card = better.discarded, worse.discarded
    if not (spare and card) or card not in better.hand or card in worse.hand:
        return
    gain = f"keeps your {words.name(card)} in hand, where nothing can bury it"
    if card == WILD:
        yield Contrast(0.3, gain, "discards your wild")
    elif card in (way := own_way(better)).steps and spare not in way.steps:
        goal = words.goal(better, way.goal)
        yield Contrast(0.05, gain, f"discards a card that you need on the way to {goal}")
    elif spare in better.hand:
        yield Contrast(0.02, f"discards a spare {words.name(spare)}", f"discards your only {card}")
    elif better.gap(card) < better.gap(spare):
        loss = f"discards the {card}, which the piles will need before the {spare}"
        yield Contrast(0.02, gain, loss)


def _card_covered(better: Outcome, worse: Outcome) -> Iterator[Contrast]:
    if not (better.discarded and worse.discarded):
        return
    if (hidden := worse.covered) in better.tops and hidden not in (*worse.tops, *worse.hand):
        assert hidden
        gain = f"leaves your {words.name(hidden)} uncovered"
        yield Contrast(0.025, gain, f"covers the only {words.name(hidden)} that you can get at")
    if mess(better) >= mess(worse):
        return
    card = words.name(better.discarded)
    if not better.covered:
        gain = f"discards the {card} where it covers nothing"
    elif better.covered == better.discarded:
        gain = f"discards the {card} onto its twin, which hides no rank"
    else:
        gain = f"discards the {card} onto a higher card, so that they come off in order"
    if worse.covered:
        loss = f"buries your {words.name(worse.covered)} under {spoken(worse.discarded)}"
    else:
        loss = "uses up an empty discard pile"
    yield Contrast(0.03 * (mess(worse) - mess(better)), gain, loss)


def mess(line: Outcome) -> int:
    """Of its discard: 0 onto a twin or the next rank up, 2 onto a higher one, 4 onto a lower."""
    card, under = line.discarded, line.covered
    if not (card and under):
        return 1
    if card == under or (under != WILD and rank(under) == rank(card) + 1):
        return 0
    return 2 if under != WILD and rank(under) > rank(card) else 4
