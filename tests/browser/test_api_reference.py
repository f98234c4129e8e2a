from playwright.sync_api import expect

from tests.browser.test_every_screen import OVERFLOW
from tests.browser.visitor import PHONE


def test_on_a_phone_the_reference_fits_and_its_first_example_makes_a_game(visit):
    reader = visit(device=PHONE | {"is_mobile": True})
    reader.follow(f"{reader.url}/docs/")
    for explained in ("h7-d2", "host_token"):
        reader.sees(explained)

    reader.page.get_by_text("Create a game", exact=True).click()
    reader.press("Try it out")
    reader.press("Execute")

    answer = reader.page.locator(".live-responses-table .response .response-col_status")
    expect(answer).to_have_text("201")
    assert reader.page.evaluate("innerWidth") == PHONE["viewport"]["width"]
    assert reader.page.evaluate(OVERFLOW)["across"] == 0
