"""Watching the others' moves must not cost a person their own turn."""

import time

from playwright.sync_api import expect

from testbed.processes import wait_until
from tests.browser.games import ANN

NOTE_ARRIVALS = """
    const { parse } = JSON;
    JSON.parse = (text) => {
        const value = parse(text);
        if (value?.effects) window.arrived = value.version;
        return value;
    };
"""


def open_with_time_stopped(visitor):
    visitor.page.clock.install()
    visitor.open()
    visitor.page.clock.pause_at(time.time() + 600)


def test_five_bots_turns_leave_85_percent_of_a_15_second_clock(visit, games):
    ann = visit(pace="slow")
    ann.page.add_init_script(NOTE_ARRIVALS)
    open_with_time_stopped(ann)
    games.finished("greedy", "greedy", stock_size=1)  # No clock runs while a worker starts.
    game = games.create(
        ANN, *[{"bot": "greedy"}] * 5, turn_seconds=15, seed=1, rules={"max_moves": 99}
    )
    ann.sit(game)
    game.move(0, game.view(0)["legal_moves"][-1])
    wait_until(lambda: game.view()["turn"] == 0)
    version = game.view()["version"]
    wait_until(lambda: ann.page.evaluate("window.arrived") == version)

    ann.page.clock.run_for(round(15_000 * 0.15))

    ann.sees_version(version)
    assert ann.marked("movable")
    assert len(game.moves()) > 15
    games.call("POST", f"games/{game.id}/resign", game.tokens[0])


def test_a_players_tap_skips_ahead_but_a_spectator_must_press_the_button(visit, games):
    mine, theirs = games.opening(), games.opening()
    ann = visit(pace="slow")
    open_with_time_stopped(ann)
    ann.sit(mine, seat=1)

    def fall_behind_and_tap(game):
        game.move(0, "s-b0", "h2-b0", "s-b0", "h12-d0")
        ann.open(f"/game/{game.id}?from=1")
        expect(ann.control("Skip")).to_be_visible()
        assert ann.version == 1
        ann.page.locator(".draw").click()

    ann.open()
    fall_behind_and_tap(mine)
    ann.sees_version(5)
    assert ann.marked("movable")
    expect(ann.control("Skip")).to_be_hidden()

    ann.open()
    fall_behind_and_tap(theirs)
    expect(ann.page.get_by_label("Building pile 1: empty")).to_be_visible()
    ann.press("Skip")
    ann.sees_version(5)
