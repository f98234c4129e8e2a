from service.app.arenas.leaderboard import leaderboard_is_sound, rebuild_leaderboard
from tests.service.arenas.hosts import Guest, Host


def rated_games(api):
    return {bot["name"]: bot["games"] for bot in api.get("/v1/leaderboard").json["bots"]}


def test_only_games_by_the_standard_rules_are_rated(api):
    odd = Host(api, "greedy", "easy")
    api.work()
    assert rated_games(api) == {}

    standard = [Host(api, "greedy", "medium", games=2, rules="classic") for _ in range(2)]
    api.work()

    assert rated_games(api) == {"greedy": 4, "medium": 4}
    assert [host.pairing()["rated"] for host in (odd, *standard)] == [False, True, True]
    assert len(api.get("/v1/leaderboard", limit=1).json["bots"]) == 1


def test_nobody_else_can_put_a_bots_rating_at_stake(api):
    guest, rival = Guest(api), Guest(api, "rival")
    Host(api, "mine", "greedy", rules="classic", games=2)
    Host(api, "mine", "rival", rules="classic", games=2, token=rival.key)

    guest.resign_all()
    rival.resign_all()

    assert rated_games(api) == {}


def test_a_bot_that_enters_itself_is_rated_on_games_it_gives_up_too(api):
    guest = Guest(api)
    Host(api, "mine", "greedy", rules="classic", token=guest.key)

    guest.resign_all()

    anchor, mine = api.get("/v1/leaderboard").json["bots"]
    assert (anchor["name"], anchor["rating"]["value"]) == ("greedy", 1000)
    assert (mine["name"], mine["registered"], mine["games"]) == ("mine", True, 4)
    assert mine["rating"]["value"] < 1000


def test_the_leaderboard_is_rebuilt_from_the_streams(api):
    host = Host(api, "greedy", "medium", games=2, rules="classic")
    api.work()
    board = api.get("/v1/leaderboard").json
    [totals] = api.redis.keys("*ratings:points")
    assert leaderboard_is_sound(api.backend)
    api.redis.hincrby(totals, "easy greedy", 8)
    assert not leaderboard_is_sound(api.backend)

    rebuild_leaderboard(api.backend)
    host.view()

    assert api.get("/v1/leaderboard").json == board
