"""What holds in every game, whatever the options and the play."""

from collections import Counter
from contextlib import suppress
from itertools import chain
from random import Random

from hypothesis import given, settings

from domain.game.commands import MakeMove
from domain.game.effects import Reason, Reshuffle, Reshuffled
from domain.game.evolve import replay
from domain.game.legality import legal_moves
from domain.game.state import Status
from domain.game.views import view
from domain.moves import ALL_MOVES
from domain.refusals import IllegalMoveError
from domain.rules import BOUNDS, resolve_rules
from testbed.games import next_event, played_game
from tests.domain.random_games import random_game, random_options, seeds


def all_cards(game):
    piles = [game.draw, game.completed, *(pile.cards for pile in game.building)]
    for seat in game.seats:
        piles += [seat.stock, seat.hand, *seat.discards, *seat.face_up]
    return Counter(chain.from_iterable(piles))


def accepted_moves(game):
    for move in ALL_MOVES:
        with suppress(IllegalMoveError):
            yield next_event(game, MakeMove(game.to_move, move.notation)).move


@given(seeds)
def test_every_card_is_somewhere_after_every_event(seed):
    steps = random_game(seed)
    deck = Counter(steps[0].game.rules.deck)
    for _, game in steps:
        assert all_cards(game) == deck


@settings(max_examples=60)
@given(seeds)
def test_exactly_the_legal_moves_are_accepted_and_there_is_always_one(seed):
    live = random_game(seed)[:-1]
    for _, game in Random(seed).sample(live, min(len(live), 8)):
        legal = legal_moves(game, game.to_move)
        assert legal
        assert Counter(legal) == Counter(accepted_moves(game))


@given(seeds)
def test_every_game_ends_with_a_winner_who_did_not_resign(seed):
    game = random_game(seed)[-1].game
    assert (game.status, game.to_move) == (Status.FINISHED, None)
    assert game.move_count <= game.rules.max_moves
    assert game.result.winners
    assert not any(game.seats[winner].resigned for winner in game.result.winners)


def test_a_game_that_runs_out_of_cards_is_blocked_rather_than_left_to_the_move_limit():
    options = {"wilds": 0, "copies": 2, "stock_size": 1, "max_moves": BOUNDS["max_moves"][1]}
    games = [replay(played_game(["random"] * 2, seed=seed, **options)) for seed in range(10)]
    assert Reason.BLOCKED in {game.result.reason for game in games}
    assert Reason.MOVE_LIMIT not in {game.result.reason for game in games}


@settings(max_examples=50)
@given(seeds)
def test_the_replay_at_each_version_is_the_game_and_the_view_served_then(seed):
    steps = random_game(seed)
    events = [step.event for step in steps]
    served = [view(game, game.to_move) for _, game in steps]
    for version, (_, game) in enumerate(steps, start=1):
        replayed = replay(events[:version])
        assert (replayed.version, replayed) == (version, game)
        assert view(replayed, replayed.to_move) == served[version - 1]
        assert replay(events[version:], game) == steps[-1].game


def test_random_games_reach_every_ending_and_both_reshuffles():
    games = [random_game(seed) for seed in range(100)]
    endings = Counter(steps[-1].game.result.reason for steps in games)
    effects = (effect for steps in games for step in steps for effect in step.event.effects)
    reshuffles = Counter(effect.source for effect in effects if isinstance(effect, Reshuffled))
    assert min(endings[reason] for reason in Reason) >= 3, endings
    assert min(reshuffles[source] for source in Reshuffle) >= 3, reshuffles


def test_random_options_are_valid_and_reach_their_bounds():
    drawn = [random_options(Random(seed)) for seed in range(2000)]
    all_rules = [resolve_rules(seats, **options) for seats, options in drawn]
    for option in random_options(Random(0))[1].keys() & BOUNDS.keys() - {"max_moves"}:
        values = [rules.options[option] for rules in all_rules]
        assert (min(values), max(values)) == BOUNDS[option], option
