import pytest

from testbed.processes import wait_until
from tests.browser.games import ANN, OPEN
from tests.browser.visitor import DESKTOP, PHONE

LONG_NAME = {"name": "W" * 64}
OVERFLOW = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return { across: scrollWidth - innerWidth, down: scrollHeight - innerHeight };
}"""


@pytest.fixture(scope="module")
def arena_id(games):
    body = {"entrants": [{"bot": "medium"}, {"bot": "greedy"}], "games": 4, "public": True}
    arena_id = games.call("POST", "arenas", json=body)["id"]
    wait_until(lambda: games.call("GET", f"arenas/{arena_id}")["status"] == "finished")
    return arena_id


def tour(visitor, games, arena_id):
    """Brings up each screen in turn, and yields its name."""
    visitor.sit(
        games.create(ANN, *[LONG_NAME] * 3, rules={"teams": True}, turn_seconds=600, seed=1)
    )
    visitor.page.locator(".hand .movable").first.click()
    yield "table"
    visitor.resign()
    visitor.sees("Stock left")
    yield "result"
    waiting = games.create(LONG_NAME, OPEN, public=True)
    for path, text in {
        "/": "Your games",
        "/new": "Start the game",
        "/watch": "Open to join",
        f"/game/{waiting.id}": "Take a seat",
        "/leaderboard": "Ratings",
        f"/arena/{arena_id}": "Standings",
        f"/replay/{games.finished('easy', 'random', stock_size=2).id}": "Costliest turns",
    }.items():
        visitor.open(path)
        visitor.sees(text)
        assert visitor.page.title().startswith(visitor.page.locator("h1").inner_text())
        yield path
    visitor.press("Settings")
    yield "settings"


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_screen_fits_across_and_axe_finds_nothing(visit, games, arena_id, device):
    visitor = visit(device=device)
    for screen in tour(visitor, games, arena_id):
        visitor.passes_axe(screen)
        assert visitor.page.evaluate(OVERFLOW)["across"] == 0, screen


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_size_of_table_fits_without_scrolling(visit, games, device):
    visitor = visit(device=device)
    tables = [(seats, "classic") for seats in range(2, 7)] + [(6, "junior"), (6, {"teams": True})]
    for seats, rules in tables:
        visitor.sit(games.create(*[LONG_NAME] * seats, rules=rules))
        assert visitor.page.evaluate(OVERFLOW) == {"across": 0, "down": 0}, (seats, rules)
