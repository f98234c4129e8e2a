import json
from importlib.resources import files
from itertools import pairwise

from domain.arena.commands import ScoreDeal
from domain.arena.scores import Outcome
from domain.bots import BOTS
from service.app.arenas.leaderboard import leaderboard_is_sound, rebuild_leaderboard
from service.app.arenas.process_manager import score_deal
from tests.service.arenas.hosts import Guest, Host, rated_games

STRONGEST_FIRST = ["master", "expert", "hard", "medium", "greedy", "easy", "random"]


def board(api):
    return api.get("/v1/leaderboard").json


def test_a_new_server_ranks_every_built_in_bot_beyond_doubt(api):
    bots = board(api)["bots"]

    assert [bot["name"] for bot in bots] == STRONGEST_FIRST
    assert set(STRONGEST_FIRST) == set(BOTS)
    assert all(one["rating"]["low"] > other["rating"]["value"] for one, other in pairwise(bots[1:]))
    # The gap at the top is narrower than any interval from greedy, so their own games settle it.
    strongest = (files("service.app.arenas") / "measured" / "strongest.json").read_bytes()
    assert [each["stronger"] for each in json.loads(strongest)["pairings"]] == ["master"]


def test_arenas_that_do_not_all_meet_keep_the_order(api):
    for names, wins in (("hard easy", 100), ("expert hard", 72), ("medium greedy", 82)):
        host = Host(api, *names.split(), games=100, rules="classic")
        for deal in range(50):
            outcomes = tuple(Outcome(int(game >= wins), 0) for game in (2 * deal, 2 * deal + 1))
            score_deal(api.backend, host.id, ScoreDeal(deal, outcomes))

    assert [bot["name"] for bot in board(api)["bots"]] == STRONGEST_FIRST
    assert rated_games(board(api))["hard"] == 200
    assert leaderboard_is_sound(api.backend)


def test_only_games_by_the_standard_rules_are_rated(api):
    odd = Host(api, "greedy", "easy")
    api.work()
    assert rated_games(board(api)) == {}

    standard = [Host(api, "greedy", "medium", games=2, rules="classic") for _ in range(2)]
    api.work()

    assert rated_games(board(api)) == {"greedy": 4, "medium": 4}
    assert [host.pairing()["rated"] for host in (odd, *standard)] == [False, True, True]
    assert len(api.get("/v1/leaderboard", limit=1).json["bots"]) == 1


def test_nobody_else_can_put_a_bots_rating_at_stake(api):
    guest, rival = Guest(api), Guest(api, "rival")
    Host(api, "mine", "greedy", rules="classic", games=2)
    Host(api, "mine", "rival", rules="classic", games=2, token=rival.key)

    guest.resign_all()
    rival.resign_all()

    assert rated_games(board(api)) == {}


def test_a_bot_that_enters_itself_is_rated_on_games_it_gives_up_too(api):
    guest = Guest(api)
    Host(api, "mine", "greedy", rules="classic", token=guest.key)

    guest.resign_all()

    bots = {bot["name"]: bot for bot in board(api)["bots"]}
    assert (bots["mine"]["registered"], bots["mine"]["games"]) == (True, 4)
    assert bots["mine"]["rating"]["value"] < bots["greedy"]["rating"]["value"] == 1000


def test_a_player_named_as_a_newer_built_in_bot_keeps_a_rating_of_its_own(api):
    def masters():
        return {bot["registered"]: bot for bot in board(api)["bots"] if bot["name"] == "master"}

    guest, before = Guest(api, "master"), masters()
    entrants = [{"player": "master"}, {"bot": "greedy"}]
    api.post("/v1/arenas", {"entrants": entrants, "games": 4}, guest.key)
    guest.resign_all()
    assert (masters()[False], masters()[True]["games"]) == (before[False], 4)

    host = Host(api, "master", "greedy", games=2, rules="classic")
    score_deal(api.backend, host.id, ScoreDeal(0, (Outcome(1, 0), Outcome(1, 0))))

    assert (masters()[False]["games"], masters()[True]["games"]) == (before[False]["games"] + 2, 4)
    assert leaderboard_is_sound(api.backend)


def test_a_player_and_a_bot_of_one_name_cannot_share_an_arena(api):
    entrants = [{"player": "master"}, {"bot": "master"}]
    answer = api.post("/v1/arenas", {"entrants": entrants, "games": 4}, Guest(api, "master").key)

    assert answer.status_code == 422
    assert "The bot master and the player master" in answer.text


def test_the_leaderboard_is_rebuilt_from_the_streams(api):
    host = Host(api, "greedy", "medium", games=2, rules="classic")
    api.work()
    before = board(api)
    [totals] = api.redis.keys("*ratings:points")
    assert leaderboard_is_sound(api.backend)
    api.redis.hincrby(totals, "easy greedy", 8)
    assert not leaderboard_is_sound(api.backend)

    rebuild_leaderboard(api.backend)
    host.view()

    assert board(api) == before
