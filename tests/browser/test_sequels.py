from playwright.sync_api import expect

from tests.browser.games import ANN, BO
from tests.browser.people import hosted_by, in_time, listed, next_game_id, resign, seat_for


def test_a_rematch_is_offered_on_any_screen_and_waits_for_everyone(ann, games):
    ann.page.clock.install()
    ann.open()
    game = hosted_by(ann, games, seat_for(ann), BO, turn_seconds=600)
    ann.open(f"/game/{game.id}")
    ann.resign()
    ann.sees("Stock left")
    ann.press("Close")
    ann.open("/watch")
    rematch = games.call("POST", f"games/{game.id}/rematch", game.tokens[1])
    ann.sees("Bo wants a rematch")
    assert games.view(rematch["id"])["status"] == "waiting"
    ann.press("Play")
    assert ann.game_id == rematch["id"]
    assert games.view(rematch["id"])["deadline"]

    # Of a game that this tab has never shown.
    other = hosted_by(ann, games, seat_for(ann), BO, turn_seconds=600)
    in_time(ann, ann.page.get_by_text("your turn in the game with Bo").is_visible)
    resign(games, other.id, other.tokens[1])
    rematch = games.call("POST", f"games/{other.id}/rematch", other.tokens[1])
    in_time(ann, ann.page.get_by_text("Bo wants a rematch").is_visible)
    ann.open(f"/game/{rematch['id']}")
    ann.sees("Are you ready?")
    ann.press("No rematch")
    ann.press("Call it off")
    ann.sees("The rematch was called off")


def test_a_seat_saved_as_a_token_is_told_of_its_rematch_and_found_by_its_link(ann, games):
    game = games.create(ANN, BO)
    ann.sit(game)
    ann.resign()
    ann.sees("Stock left")
    ann.open("/watch")
    rematch = games.call("POST", f"games/{game.id}/rematch", game.tokens[1])
    ann.sees("A rematch has been dealt")

    ann.open(f"/game/{rematch['id']}")
    expect(ann.control("Resign")).to_be_visible()

    resign(games, rematch["id"], game.tokens[1])
    games.call("POST", f"games/{rematch['id']}/rematch", game.tokens[1])
    ann.open()
    ann.sees("Your games")
    assert [standing for _, _, standing in listed(ann)] == ["Your turn", "Won", "Lost"]


def test_a_match_waits_behind_its_score_sheet_and_its_link_tells_who_won_it(ann, games):
    ann.open()
    terms = {"target_points": 70, "turn_seconds": 60, "rules": {"stock_size": 2}}
    first = hosted_by(ann, games, seat_for(ann), BO, path="matches", **terms)
    annes, bos = first.tokens
    ann.open(f"/game/{first.id}")
    resign(games, first.id, bos)
    expect(ann.dialog).to_have_accessible_name("You win game 1")
    second = games.view(next_game_id(games, first))
    assert (second["status"], second["deadline"]) == ("waiting", None)

    ann.press("Next game")
    ann.sees("Waiting for Bo")
    expect(ann.page.get_by_role("timer")).to_be_visible()
    ann.passes_axe("ready check")
    games.call("POST", f"games/{second['id']}/ready", bos)
    assert ann.game_id == second["id"]

    ann.open("/watch")
    resign(games, second["id"], annes)
    third = next_game_id(games, first)
    for token in first.tokens:
        games.call("POST", f"games/{third}/ready", token)
    resign(games, third, annes)
    ann.open(f"/game/{first.id}")
    expect(ann.dialog).to_have_accessible_name("Bo wins the match")
    expect(ann.page.locator(".emblem.won")).to_have_count(0)


def test_resigning_at_three_seats_skips_to_the_result(visit, games):
    ann = visit(pace="slow")
    easy = {"bot": "easy"}
    game = games.create(ANN, easy, easy, rules={"stock_size": 15}, seed=1)
    ann.sit(game)
    ann.resign()

    ann.sees("Stock left")
    # At this pace, showing them would have outlasted the test's patience.
    assert game.view()["move_count"] > 60

    # Among people, it comes when they have finished.
    game = games.create(ANN, BO, {"name": "Cy"})
    ann.sit(game)
    ann.resign()
    ann.sees("The others play on")
    ann.press("Watch the rest")
    ann.press("Result")
    resign(games, game.id, game.tokens[1])

    ann.sees("Stock left")
    expect(ann.dialog).to_have_accessible_name("Cy wins")
