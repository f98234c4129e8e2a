"""A game's commands, other than its moves: who may give them, and what a repeat does."""

from dataclasses import replace
from functools import partial

import pytest

from domain.callers import ANYONE, OPERATOR, Caller
from domain.game import sequels
from domain.game.commands import Cancel, Create, Fill, Join, MakeMove, Resign, Return, TimeOut
from domain.game.decide import decide
from domain.game.deletion import Delete, Expire, decide_deletion
from domain.game.effects import (
    ClockReset,
    Dealt,
    Drew,
    GameEnded,
    Reason,
    Result,
    StockTurned,
    TurnBegan,
)
from domain.game.events import Cancelled, Created, Joined, Moved, Resigned, Returned
from domain.game.evolve import evolve
from domain.game.setup import Player, Setup
from domain.moves import PASS, parse_move
from domain.refusals import (
    ForbiddenError,
    GameFullError,
    GameNotFinishedError,
    GameStartedError,
    InvalidInputError,
    NoSuchStreamError,
    UnauthorizedError,
    VersionConflictError,
)
from domain.rules import resolve_rules
from tests.domain.specification import NOW, Specification

game = Specification(partial(decide, shuffle=tuple), evolve)

RULES = resolve_rules(2, stock_size=2)
SETUP = Setup("game", RULES, RULES.deck, host_hash="host", turn_seconds=30)
ANN, BO, OPEN = Player("Ann", token_hash="ann"), Player("Bo", token_hash="bo"), Player()
AS_ANN, AS_HOST = Caller("ann"), Caller("host")
DEADLINE = NOW + 30_000
DEAL = (
    Dealt(2),
    StockTurned(0, "1"),
    StockTurned(1, "1"),
    TurnBegan(0, DEADLINE),
    Drew(0, ("1",) * 5),
)
BO_WINS = (GameEnded(Result(Reason.RESIGNED, (1,), (0, 35))),)

waiting = game.given(Created(1, NOW, SETUP, (ANN, OPEN)))
playing = game.given(Created(1, NOW, SETUP, (ANN, BO), DEAL))
finished = playing.given(Resigned(2, NOW, 0, BO_WINS))


def test_a_full_table_is_dealt_as_it_is_created():
    game.when(Create(SETUP, (ANN, BO))).then(Created(1, NOW, SETUP, (ANN, BO), DEAL))


@pytest.mark.parametrize(("seed", "deck"), [(1, None), (None, RULES.deck)])
def test_a_seed_or_a_deck_makes_a_game_arranged(seed, deck):
    [created] = game.when(Create(replace(SETUP, seed=seed), (ANN, BO), deck)).decided
    assert created.setup.arranged
    assert (created.setup.deck == RULES.deck) == (seed is None)


def test_a_game_is_created_once():
    waiting.when(Create(SETUP, (ANN, BO))).then()


def test_a_key_plays_only_one_seat():
    twice = (Player("mine", registered=True),) * 2
    game.when(Create(SETUP, twice)).then_refused(InvalidInputError, "only one seat")


def test_nothing_else_can_be_asked_of_a_game_that_is_not_there():
    game.when(Join(BO)).then_refused(NoSuchStreamError, "no game")


def test_the_last_join_deals():
    waiting.when(Join(BO)).then(Joined(2, NOW, 1, BO, DEAL))


def test_a_repeated_join_takes_no_seat_and_a_late_one_is_refused():
    playing.when(Join(BO)).then()
    playing.when(Join(Player("Cy", token_hash="cy"))).then_refused(GameFullError)


def test_only_the_host_fills_the_open_seats():
    waiting.when(Fill(AS_HOST, "easy")).then(Joined(2, NOW, 1, Player("easy", "easy"), DEAL))
    waiting.when(Fill(AS_ANN, "easy")).then_refused(ForbiddenError)
    playing.when(Fill(AS_HOST, "easy")).then()


def test_the_host_cancels_once_and_only_before_the_deal():
    waiting.when(Cancel(AS_HOST)).then(Cancelled(2, NOW))
    waiting.given(Cancelled(2, NOW)).when(Cancel(OPERATOR)).then()
    playing.when(Cancel(AS_HOST)).then_refused(GameStartedError)


def test_a_move_takes_the_seats_token_and_the_current_version():
    playing.when(MakeMove(AS_ANN, "h1-b0", 1)).then(Moved(2, NOW, 0, parse_move("h1-b0"), "1"))
    playing.when(MakeMove(AS_ANN, "h1-b0", 0)).then_refused(VersionConflictError)
    playing.when(MakeMove(AS_HOST, "h1-b0", 1)).then_refused(ForbiddenError)
    playing.when(MakeMove(ANYONE, "h1-b0", 1)).then_refused(UnauthorizedError)


def test_a_repeated_resignation_is_nothing():
    playing.when(Resign(AS_ANN)).then(Resigned(2, NOW, 0, BO_WINS))
    finished.when(Resign(AS_ANN)).then()


def test_a_seat_that_has_missed_two_turns_comes_back_once():
    away = playing.given(*(Moved(n, NOW, 0, PASS, None, stand_in=True) for n in (2, 3)))
    returned = Returned(4, NOW, 0, (ClockReset(0, DEADLINE),))

    away.when(Return(AS_ANN)).then(returned)
    away.given(returned).when(Return(AS_ANN)).then()
    away.when(Return(AS_HOST)).then_refused(ForbiddenError)


def test_at_the_deadline_a_stand_in_moves():
    stood_in = Moved(2, DEADLINE, 0, parse_move("h1-b0"), "1", stand_in=True)
    playing.when(TimeOut(1, "h1-b0", reachable_since=0), now=DEADLINE).then(stood_in)


def test_in_an_arena_the_seat_forfeits_instead():
    in_arena = game.given(Created(1, NOW, replace(SETUP, arena_id="arena"), (ANN, BO), DEAL))
    forfeited = Resigned(2, DEADLINE, 0, BO_WINS, forfeit=True)
    in_arena.when(TimeOut(1, "h1-b0", reachable_since=0), now=DEADLINE).then(forfeited)


@pytest.mark.parametrize(
    ("version", "reachable_since", "now"),
    [(1, 0, DEADLINE - 1), (0, 0, DEADLINE), (1, None, DEADLINE), (1, NOW + 1, DEADLINE)],
    ids=["early", "an earlier turn's", "in an outage", "just after an outage"],
)
def test_a_timeout_that_is_not_due_is_nothing(version, reachable_since, now):
    playing.when(TimeOut(version, "h1-b0", reachable_since), now).then()


def test_a_rematch_keeps_the_table_and_the_next_seat_starts():
    rematch = sequels.rematch(finished.state, AS_ANN)
    assert rematch == sequels.rematch(finished.state, AS_HOST)
    assert (rematch.players, rematch.setup.rules.first_seat) == ((ANN, BO), 1)
    with pytest.raises(GameNotFinishedError):
        sequels.rematch(playing.state, AS_ANN)


def test_a_game_is_deleted_by_its_host_or_once_its_clock_has_long_stopped():
    assert decide_deletion(playing.state, Delete(AS_HOST))
    assert decide_deletion(playing.state, Expire(idle_since=DEADLINE + 60_000))
    assert not decide_deletion(playing.state, Expire(idle_since=DEADLINE - 1))
    with pytest.raises(ForbiddenError):
        decide_deletion(playing.state, Delete(AS_ANN))
