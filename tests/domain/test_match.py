from domain.game.effects import Reason, Result
from domain.match.commands import CreateMatch, ScoreGame
from domain.match.decide import decide
from domain.match.events import GameScored, MatchCreated
from domain.match.evolve import evolve
from domain.refusals import NoSuchStreamError
from tests.domain.specification import NOW, Specification

match = Specification(decide, evolve)

CREATED = MatchCreated(1, NOW, "match", "first", target_points=100, max_games=2)


def won(*points):
    return Result(Reason.STOCK_EMPTIED, (points.index(max(points)),), points)


FIRST_SCORED = GameScored(2, NOW, "first", won(60, 0), "second", winners=None)


def test_a_match_is_created_once():
    match.when(CreateMatch("match", "first", 100, 2)).then(CREATED)
    match.given(CREATED).when(CreateMatch("match", "first", 100, 2)).then()


def test_a_match_that_is_not_there_takes_no_score():
    match.when(ScoreGame("first", won(60, 0), "second")).then_refused(NoSuchStreamError)


def test_short_of_the_target_it_goes_on_to_the_next_game():
    state = match.given(CREATED).when(ScoreGame("first", won(60, 0), "second")).then(FIRST_SCORED)
    assert (state.game_ids, state.winners) == (["first", "second"], None)


def test_reaching_the_target_ends_it():
    ended = GameScored(2, NOW, "first", won(0, 100), None, winners=(1,))
    match.given(CREATED).when(ScoreGame("first", won(0, 100), "second")).then(ended)
    match.given(CREATED, ended).when(ScoreGame("first", won(0, 100), "second")).then()


def test_after_the_last_game_allowed_a_tie_is_shared():
    ended = GameScored(3, NOW, "second", won(0, 60), None, winners=(0, 1))
    match.given(CREATED, FIRST_SCORED).when(ScoreGame("second", won(0, 60), "third")).then(ended)


def test_a_game_is_scored_once():
    match.given(CREATED, FIRST_SCORED).when(ScoreGame("first", won(60, 0), "second")).then()
