from playwright.sync_api import expect

from tests.browser.games import BO, OPEN
from tests.browser.people import another_tab, hosted_by, seat_for


def names(game):
    return [seat["name"] for seat in game.view()["seats"]]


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
    assert names(game) == ["Bo", "Ann", None]

    games.call("DELETE", f"games/{game.id}/seats/1?version=2", game.host_token)
    ann.sees("You no longer have a seat")
    ann.press("Join the game")
    ann.press("Leave the table")
    ann.sees("Play now")
    assert names(game) == ["Bo", None, None]

    tab.page.evaluate("dispatchEvent(new HashChangeEvent('hashchange'))")
    tab.sees("Take a seat")
    games.call("POST", f"games/{game.id}/fill", game.host_token, json={"bot": "easy"})
    tab.press("Join the game")
    expect(tab.dialog).to_have_accessible_name("This table is full")
    tab.press("Watch")


def test_a_host_sees_the_target_and_is_asked_before_freeing_a_seat_or_cancelling(ann, games):
    ann.open()
    game = hosted_by(ann, games, seat_for(ann), BO, OPEN, path="matches", target_points=120)
    ann.open(f"/game/{game.id}")
    ann.sees("The first to 120 points")
    ann.press("Free the seat of Bo")
    ann.press("Free the seat")
    ann.sees("2 seats to fill")
    assert names(game) == ["Ann", None, None]

    ann.press("Cancel the game")
    ann.press("Go back")
    assert game.view()["status"] == "waiting"
    ann.press("Cancel the game")
    ann.press("Cancel the game")
    ann.sees("The host cancelled this game.")


def test_a_name_changed_in_settings_is_the_one_that_a_form_sends(ann, games):
    ann.open("/new?with=friends")
    ann.press("Settings")
    ann.dialog.get_by_label("Your name").fill("Annie")
    ann.press("Close")
    ann.press("Start the game")
    ann.sees("Waiting for players")

    assert games.view(ann.page.url.rpartition("/")[2])["seats"][0]["name"] == "Annie"
