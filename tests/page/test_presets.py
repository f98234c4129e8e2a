"""The New game form offers just what the server accepts."""

from domain.refusals import InvalidInputError
from domain.rules import BOUNDS, MAX_SEATS, PRESETS, resolve_rules
from tests.page.node import run_script
from tests.support.api import document


def is_allowed(*arguments, **options):
    try:
        return bool(resolve_rules(*arguments, **options))
    except InvalidInputError:
        return False


def largest_stock(seats, preset):
    _, most = BOUNDS["stock_size"]
    return max(size for size in range(most + 1) if is_allowed(seats, preset, stock_size=size))


def test_the_pages_limits_are_the_servers():
    match = document()["components"]["schemas"]["NewMatch"]["properties"]
    stocks = {
        name: {
            str(seats): [standard, largest_stock(seats, name)]
            for seats, standard in preset.stock_sizes.items()
        }
        for name, preset in PRESETS.items()
    }

    assert run_script("presets.js") == {
        "STOCKS": stocks,
        "TEAM_SEATS": [seats for seats in range(MAX_SEATS + 1) if is_allowed(seats, teams=True)],
        "MOST_POINTS": match["target_points"]["maximum"],
    }
