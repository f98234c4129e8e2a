"""Saying what a line achieves, in a player's words. Piles are known by their cards, not numbers."""

from collections.abc import Iterator, Sequence

from domain.cards import WILD, Card, fits, spoken, top
from domain.game.views import SeatView, View
from domain.moves import STOCK, STOCK_PLACES, Discard, Move, Pass, Play
from workers.bots.seat_options import SeatOptions, rank


def explain(view: View, moves: Sequence[Move]) -> str:
    return " ".join(_Story(view, moves).sentences())


class _Story:
    """A line, played out on what the seat can see."""

    def __init__(self, view: View, moves: Sequence[Move]) -> None:
        self._view, self._last = view, moves[-1]
        self._before, self._after = SeatOptions(view), SeatOptions(view)
        self._hand = list(self._before.hand)
        self._played = [self._play(move) for move in moves if isinstance(move, Play)]

        you, seats = view["you"] or 0, view["seats"]
        sides = len(seats) // 2 if view["rules"]["teams"] else len(seats)
        self._stock_left = sum(seat["stock_count"] for seat in seats[you % sides :: sides])
        following = [*range(you + 1, len(seats)), *range(you)]
        others = (seats[number] for number in following if (number - you) % sides)
        self._opponent: SeatView = next(seat for seat in others if not seat["resigned"])
        self._their = "your opponent's" if len(seats) == 2 else "the next opponent's"

    def _play(self, play: Play) -> Card:
        after = self._after
        card = after.card(play.source)
        after.heights[play.pile] = (after.heights[play.pile] + 1) % after.top_rank
        if play.source.card:
            self._hand.remove(card)
        elif play.source in after.piles:
            after.piles[play.source] = after.piles[play.source][:-1]
        return card

    def sentences(self) -> Iterator[str]:
        last = self._last
        if isinstance(last, Play) and last.source.place in STOCK_PLACES:
            yield self._stock_card(last)
            if self._stock_left == 1:
                return
        else:
            yield self._plays()
        yield from self._blocking()
        if isinstance(last, Discard | Pass):
            yield from self._holding_back()
        if isinstance(last, Discard):
            yield self._discard(last)

    def _stock_card(self, play: Play) -> str:
        *first, card = self._played
        stock = "your stock" if play.source == STOCK else "your partner's stock"
        prize = ", and that wins the game" if self._stock_left == 1 else ""
        if not first:
            return f"The {_name(card)} on {stock} can be played now{prize}."
        if self._before.plays_from(play.source):
            return f"Play {_list(first)} first, then the {_name(card)} on {stock}{prize}."
        return f"Playing {_list(first)} reaches the {_name(card)} on {stock}{prize}."

    def _plays(self) -> str:
        if not self._played:
            return "Play nothing this time." if self._before.plays else "None of your cards fits."
        if self._before.hand and not self._hand:
            reward = ", so you draw new cards and go on" if self._before.cards_to_draw else ""
            return f"Playing {_list(self._played)} empties your hand{reward}."
        for source, card in self._before.stock_tops.items():
            if self._gap(self._after, card) < self._gap(self._before, card):
                stock = "your stock" if source == STOCK else "your partner's stock"
                return f"Playing {_list(self._played)} builds towards the {card} on {stock}."
        if self._before.must_play and not self._before.hand:
            return f"You must play while you can: {_list(self._played)}."
        if len(self._hand) < len(self._before.hand):
            return f"Playing {_list(self._played)} makes room in your hand for new cards."
        return f"Playing {_list(self._played)} thins out the piles that you play from."

    def _blocking(self) -> Iterator[str]:
        if card := self._opponent["stock_top"]:
            before, after = self._gap(self._before, card), self._gap(self._after, card)
            if after > before:
                short = "1 card" if after == 1 else f"{after} cards"
                was = f"not {before}" if before else "which fitted before"
                yield f"That leaves the piles {short} short of {self._their} {card}, {was}."

    def _holding_back(self) -> Iterator[str]:
        """Why a card that still fits is not played."""
        tops = [pile[-1] for pile in self._after.piles.values() if pile]
        discarded = self._last.source.card if isinstance(self._last, Discard) else None
        if goal := self._opponent["stock_top"]:
            nearest = min(self._after.heights, key=lambda height: self._after.gap(height, goal))
            for card in (*self._hand, *tops):
                if card != WILD and fits(card, nearest) and self._after.gap(nearest, goal):
                    yield f"Playing the {card} would bring a pile nearer {self._their} {goal}."
                    break
        if self._hand.count(WILD) > (discarded == WILD):
            yield f"Keep your {'wilds' if self._hand.count(WILD) > 1 else 'wild'} for later."

    def _discard(self, discard: Discard) -> str:
        card, own_piles = self._after.card(discard.source), list(self._after.piles.values())
        covered, opening = top(tuple(own_piles[discard.pile])), f"Discard the {_name(card)}"
        if covered is None:
            return f"{opening} onto an empty pile, where it covers nothing."
        if covered == card:
            return f"{opening} onto your other {_name(card)}, so that no rank is hidden."
        if covered != WILD and card != WILD and self._after.gap(rank(card), covered) == 0:
            return f"{opening} onto your {covered}, so that they come off in order."
        return f"{opening} onto your {_name(covered)}."

    @staticmethod
    def _gap(position: SeatOptions, card: Card) -> int:
        return min(position.gap(height, card) for height in position.heights)


def _name(card: Card) -> str:
    return "wild" if card == WILD else card


def _list(cards: Sequence[Card]) -> str:
    *first, last = map(spoken, cards)
    return f"{', '.join(first)} and {last}" if first else last
