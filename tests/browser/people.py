"""Steps for the tests of a visitor as a person: their guest, their tabs and their list."""

import copy
import json

from testbed.processes import wait_until
from tests.browser.games import Game

INTO_THE_BACKGROUND = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def guest_of(visitor):
    """The `user` and `key` that the page has made for them."""
    stored = wait_until(lambda: visitor.page.evaluate("localStorage['skipbo:guests']"))
    return json.loads(stored)[0]


def seat_for(visitor, name="Ann"):
    return {"name": name, "user": guest_of(visitor)["user"]}


def hosted_by(visitor, games, *seats, path="games", **body):
    """A game as the page would make it, or with `path` a fork or a match's first game."""
    body = {"seats": seats, "ready_check": True, **body}
    created = games.call("POST", path, guest_of(visitor)["key"], json=body)
    if "match" in created:
        created["id"] = created["match"]["game_id"]
    return Game(games, created)


def resign(games, game_id, token):
    games.call("POST", f"games/{game_id}/resign", token)


def next_game_id(games, game):
    return games.call("GET", f"matches/{game.view()['match_id']}")["game_id"]


def another_tab(visitor):
    tab = copy.copy(visitor)
    tab.use(visitor.context.new_page())
    return tab


def device_link(visitor):
    visitor.press("Settings")
    visitor.press("Continue on another device")
    return visitor.page.get_by_label("Device link").input_value()


def in_time(visitor, condition):
    """Runs their clock forward, which must have been installed, until this holds."""
    wait_until(lambda: condition() or visitor.page.clock.fast_forward(3000))


def listed(visitor):
    """Each row of Your games, as its names, details and standing."""
    return visitor.page.locator(".my-games .row").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('.name, small, .tag')]"
        ".map(part => part.textContent))"
    )
