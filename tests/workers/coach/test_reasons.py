"""The coach's words. Each claim is checked on the real game, after the line is really played."""

import re
from collections import Counter

import pytest

from domain.cards import RANKS, WILD, fits
from domain.game.commands import MakeMove
from domain.game.evolve import evolve, replay
from domain.game.legality import legal_moves
from domain.game.views import view
from domain.moves import STOCK_PLACES, Play, parse_move
from testbed.games import next_event, played_game
from testbed.tables import seat
from tests.domain.random_games import random_game
from tests.domain.scenario import given
from workers.coach import analyse
from workers.coach.outcomes import Outcome
from workers.coach.reasons import why_advised, why_better

TABLES = [
    {"bots": ["medium"] * 2, "stock_size": 12},
    {"bots": ["medium"] * 2, "preset": "junior"},
    {"bots": ["medium"] * 2, "preset": "spite-and-malice", "stock_size": 8},
    {"bots": ["medium"] * 3, "stock_size": 5},
    {"bots": ["medium"] * 4, "stock_size": 3, "teams": True},
]


def moves_in(text):
    return [parse_move(move) for move in text.split()]


def after(game, moves):
    for move in moves:
        game = evolve(game, next_event(game, MakeMove(game.to_move, move)))
    return game


@pytest.fixture(scope="module")
def analysed():
    """Positions of every preset, and of odd rules, each with its lines."""
    games = []
    for table in TABLES:
        events = played_game(seed=1, **table)
        games += [replay(events[:at]) for at in range(1, min(len(events), 160), 3)]
    games += [game for seed in range(25) for _, game in random_game(seed)[:-1:15]]
    return [(game, analyse(view(game, game.to_move))["lines"]) for game in games]


def test_every_line_is_legal_and_no_two_leave_the_same_table(analysed):
    for game, lines in analysed:
        game = game._replace(move_count=-100)  # So that no line meets the move limit.
        tables = [after(game, line["moves"]) for line in lines]
        chances = [line["chance"] for line in lines]

        assert 1 <= len({(each.seats, each.building) for each in tables}) == len(lines) <= 5
        assert chances == sorted(chances, reverse=True)


def test_a_reason_is_two_short_sentences_at_most_and_numbers_no_pile(analysed):
    for reason in (line["reason"] for _, lines in analysed for line in lines):
        assert re.fullmatch(r"(Play|Just|Nothing) [^.]{4,110}\.( [A-Z][^.]{4,120}\.)?", reason)
        assert not re.search(r"(pile|stack|seat) \d|\bW\b|None|\b1 cards", reason)


def test_a_hint_that_leaves_a_stock_card_that_fits_says_so(analysed):
    for game, (line, *_) in analysed:
        plays = [move for move in legal_moves(game, game.to_move) if isinstance(move, Play)]
        if any(play.source.place in STOCK_PLACES for play in plays):
            assert re.search(r"from your (partner's )?stock", line["reason"])


class Played:
    """A game before and after a line."""

    def __init__(self, game, moves):
        self.start, self.seat = game._replace(move_count=-100), game.to_move
        self.game = after(self.start, moves)
        self.mine, self.was = self.game.seats[self.seat], game.seats[self.seat]
        side = game.side(self.seat)
        self.ours = [game.seats[each] for each in side]
        self.theirs = [each for at, each in enumerate(game.seats) if at not in side]
        self.stock_played = sum(len(each.stock) for each in self.ours) - sum(
            len(self.game.seats[each].stock) for each in side
        )
        self.from_hand = sum(move.startswith("h") for move in moves)
        self.wilds_from_hand = sum(move.startswith("hW") for move in moves)

    def gap(self, card, game=None):
        heights = [pile.height for pile in (game or self.game).building]
        return min((int(card) - 1 - height) % self.game.rules.top_rank for height in heights)

    def is_theirs(self, card):
        return any(each.stock[-1:] == (card,) for each in self.theirs)

    def shows(self, under, card):
        return any(pile[-2:] == (under, card) for pile in self.mine.discards)

    def they_reach(self, goal, hand):
        """Whether an opposing side with this stock card gets there with its discards and a hand."""
        for side in {self.start.side(at) for at in range(len(self.start.seats))}:
            seats = [self.start.seats[at] for at in side]
            if self.seat not in side and any(each.stock[-1:] == (goal,) for each in seats):
                piles = [pile for each in seats for pile in each.discards] + [(c,) for c in hand]
                if any(self._builds(pile.height, goal, piles) for pile in self.game.building):
                    return True
        return False

    def _builds(self, height, goal, piles):
        higher = (height + 1) % self.game.rules.top_rank
        return RANKS[height] == goal or any(
            self._builds(higher, goal, [*piles[:at], pile[:-1], *piles[at + 1 :]])
            for at, pile in enumerate(piles)
            if pile and fits(pile[-1], height)
        )

    def wilds_built(self):
        def held(game):
            seats = [game.seats[at] for at in game.side(self.seat)]
            return sum(pile.count(WILD) for each in seats for pile in each.discards + each.face_up)

        return held(self.start) - held(self.game) + self.wilds_from_hand


CLAIMS = {
    r"Nothing fits": lambda it: not any("-b" in str(m) for m in legal_moves(it.start, it.seat)),
    r"and win\.": lambda it: it.seat in it.game.result.winners,
    r"^Play [^.]*(?:from|reach the \w+ on) your (?:partner's )?stock": lambda it: it.stock_played,
    r"stock unplayed": lambda it: not it.stock_played,
    r"to empty your hand": lambda it: it.from_hand == len(it.was.hand),
    r"to block [^.]*'s (\d+)": lambda it, c: it.is_theirs(c) and it.gap(c) > it.gap(c, it.start),
    r"towards the (\d+)": lambda it, card: it.gap(card) < it.gap(card, it.start),
    r"But that leaves a pile ready for .*'s (\d+)": lambda it, c: (
        it.they_reach(c, []) and not it.gap(c)
    ),
    r"Don't play (?:the|another) (\d+): it gets you no closer": lambda it, card: all(
        it.gap(each.stock[-1]) <= (int(each.stock[-1]) - 1 - int(card)) % it.game.rules.top_rank
        for each in it.ours
        if each.stock and each.stock[-1] != WILD
    ),
    r"But that lets .* their (\d+) with discards alone": lambda it, card: it.they_reach(card, []),
    r"But that .* needing only an? (\d+)(?: and an? (\d+))? for their (\d+)": (
        lambda it, a, b, card: it.they_reach(card, [a, b or a]) and not it.they_reach(card, [])
    ),
    r"But that spends (a|\d) wild": lambda it, n: it.wilds_built() >= (1 if n == "a" else int(n)),
    r"buries your (\d+) under an? (\d+)": Played.shows,
    r"discard the (\d+) onto your (?:other )?(\d+)": lambda it, card, under: it.shows(under, card),
    r"room to draw (?:only )?(\d+)": lambda it, n: (
        len(it.mine.hand) + int(n) == it.game.rules.hand_size
    ),
    r"You hold another (\d+)": lambda it, card: card in it.mine.hand,
    r"discards your only (\d+)": lambda it, card: card not in it.mine.hand,
    r"Don't play (?:the|another) (\d+):": lambda it, card: not it.gap(card),
}


def test_what_a_reason_claims_is_true(analysed):
    checked = Counter()
    for game, lines in analysed:
        for line in lines:
            played = Played(game, line["moves"])
            for claim, holds in CLAIMS.items():
                if said := re.search(claim, line["reason"]):
                    assert holds(played, *said.groups()), (line, view(game, game.to_move))
                    checked[claim] += 1

    assert checked.keys() == CLAIMS.keys()


def test_a_review_says_what_the_played_line_lacks_where_both_empty_the_hand():
    game = replay(played_game(["medium", "expert"], seed=2, stock_size=10)[:72])
    better, played = "hW-b2 d2-b2 hW-b2", "hW-b0 d0-b0 hW-b1"

    assert why_better(view(game, 0), moves_in(better), moves_in(played)) == (
        "The better line leaves you all that you need to reach the 5 on your stock. "
        "The played one leaves you needing a 2 and a 4 to reach the 5 on your stock."
    )
    assert Played(game, better.split()).from_hand == Played(game, played.split()).from_hand == 2


def test_no_reason_for_a_better_line_says_the_same_of_both(analysed):
    for game, (best, *others) in analysed:
        for other in others:
            lines = (moves_in(" ".join(line["moves"])) for line in (best, other))
            reason = why_better(view(game, game.to_move), *lines)

            gain, loss = re.fullmatch(
                r"The better line (.+)\. The played one (.+)\.", reason
            ).groups()
            assert gain != loss


@pytest.mark.parametrize(
    ("table", "moves", "words"),
    [
        (given(seat("9 W", "5")), "s-b0", "Play the wild from your stock as a 1."),
        (
            given(seat(hand="1 5"), seat(), seat("2"), seats=4, teams=True),
            "h1-b0 ps-b0",
            "Play a 1 to reach the 2 on your partner's stock.",
        ),
        (
            given(seat(hand="W W")),
            "hW-b0 hW-b0",
            "Play two wilds to empty your hand and draw again.",
        ),
        (given(seat(hand="1"), draw=""), "h1-b0", "Play a 1 to empty your hand."),
        (
            given(seat("5", "1 2 9", ["10"]), seat("4")),
            "h1-b0 h9-d0",
            "Play a 1 towards the 5 on your stock, then discard the 9 onto your 10. "
            "Don't play the 2: that leaves your opponent needing only a 3 for their 4.",
        ),
        (
            given(seat("4", "6 9", ["9"]), seat("12"), seat("7"), seats=3, heights=(5, 0, 0, 0)),
            "h9-d0",
            "Just discard the 9 onto your other 9. "
            "Don't play the 6: that leaves a pile ready for a later player's 7.",
        ),
        (
            given(seat(hand="5 W")),
            "h5-d2",
            "Just discard the 5 onto an empty pile. "
            "Don't spend your wild: it cannot get you to a stock card yet.",
        ),
        (
            given(seat(face_up=["1"]), preset="junior", heights=(0, 5, 0, 0)),
            "f0-b0 pass",
            "Play a 1, then pass. You must play while a card fits.",
        ),
    ],
)
def test_advice_comes_first_and_a_warning_begins_with_dont(table, moves, words):
    table.when(*moves.split()).then_game()  # The line must be legal.

    assert why_advised(Outcome(view(table.game, 0), moves_in(moves)), []) == words
