from playwright.sync_api import expect

from tests.browser.games import BO, OPEN
from tests.browser.people import another_tab


def names(view):
    return [seat["name"] for seat in view["seats"]]


def test_two_tabs_take_one_seat_which_can_be_left_or_freed(ann, games):
    game = games.create(BO, OPEN, OPEN)
    tab = another_tab(ann)
    # This tab hears of nothing, so its form is still there to be sent.
    tab.page.route("**/events?*", lambda route: None)
    for each in (ann, tab):
        each.open(f"/game/{game.id}")
    for each in (ann, tab):
        each.press("Join the game")
        each.sees("Waiting for players")
    assert names(game.view()) == ["Bo", "Ann", None]

    games.call("DELETE", f"games/{game.id}/seats/1?version=2", game.host_token)
    ann.sees("You no longer have a seat")
    ann.press("Join the game")
    ann.press("Leave the table")
    ann.sees("Play now")
    assert names(game.view()) == ["Bo", None, None]

    tab.page.evaluate("dispatchEvent(new HashChangeEvent('hashchange'))")
    tab.sees("Take a seat")
    games.call("POST", f"games/{game.id}/fill", game.host_token, json={"bot": "easy"})
    tab.press("Join the game")
    expect(tab.dialog).to_have_accessible_name("This table is full")
    tab.press("Watch")


def test_a_host_has_the_name_from_settings_and_is_asked_before_freeing_or_cancelling(ann, games):
    ann.open("/new?with=friends")
    ann.page.get_by_label("3", exact=True).check()
    ann.page.get_by_label("Match", exact=True).check()
    ann.page.get_by_label("Points to win").fill("120")
    ann.press("Settings")
    ann.dialog.get_by_label("Your name").fill("Annie")
    ann.press("Close")
    ann.press("Start the game")
    ann.sees("The first to 120 points")
    game_id = ann.page.url.rpartition("/")[2]
    games.call("POST", f"games/{game_id}/join", json=BO)
    ann.press("Free the seat of Bo")
    ann.press("Free the seat")
    ann.sees("2 seats to fill")
    assert names(games.view(game_id)) == ["Annie", None, None]

    ann.press("Cancel the game")
    ann.press("Go back")
    assert games.view(game_id)["status"] == "waiting"
    ann.press("Cancel the game")
    ann.press("Cancel the game")
    ann.sees("The host cancelled this game.")
