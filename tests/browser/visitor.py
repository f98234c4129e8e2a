"""A person at the page, in a browser context of their own."""

import json

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

PATIENCE_MILLISECONDS = 60_000
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


REMEMBER = """async ([id, token]) => {
    const { remember } = await import("./page/js/game/saved.js");
    remember({ id }, { token });
}"""
# Only the violations, and as text: Playwright is slow to hand over a large object.
AUDIT = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return JSON.stringify({ violations });
}"""


class Visitor:
    """By default they have asked for no motion and no pauses, which keeps tests quick."""

    def __init__(
        self, browser, url, *, device=DESKTOP, motion="reduce", stored=None, **preferences
    ):
        self.url = url
        self.faults = []
        preferred = json.dumps({"pace": "instant", **preferences})
        storage = [{"name": "skipbo:preferences", "value": preferred}]
        self.context = browser.new_context(
            reduced_motion=motion,
            storage_state=stored or {"origins": [{"origin": url, "localStorage": storage}]},
            **device,
        )
        self.context.set_default_timeout(PATIENCE_MILLISECONDS)
        self.use(self.context.new_page())

    def use(self, page):
        self.page = page
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_message)
        self.page.on("request", self._note_request)
        self.dialog = self.page.get_by_role("dialog")
        self.prompt = self.page.locator(".prompt")

    def _note_message(self, message):
        # The browser logs every refused or broken request, which the page is meant to handle.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def _note_request(self, request):
        if not request.url.removeprefix("blob:").startswith(f"{self.url}/"):
            self.faults.append(f"Asked another host for {request.url}")

    def open(self, path="/"):
        self.follow(f"{self.url}/#{path}")

    def follow(self, link):
        self.page.goto(link)
        expect(self.page.locator("main:not([inert]) h1")).to_be_visible()

    def sit(self, game, seat=0):
        """Opens a game that was made through the API, holding that seat's token."""
        if self.page.url == "about:blank":
            self.open()
        self.page.evaluate(REMEMBER, [game.id, game.tokens[seat]])
        self.open(f"/game/{game.id}")
        expect(self.page.locator("[data-version]")).to_be_visible()

    @property
    def game_id(self):
        expect(self.page.locator("main:not([inert]) [data-version]")).to_be_visible()
        return self.page.evaluate("location.hash").rpartition("/")[2]

    @property
    def version(self):
        return int(self.page.locator("[data-version]").get_attribute("data-version"))

    def sees_version(self, version):
        expect(self.page.locator(f'main:not([inert]) [data-version="{version}"]')).to_be_visible()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def passes_axe(self, screen=""):
        """Fails if any of axe-core's rules finds fault with what is shown."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        findings = AxeResults(json.loads(self.page.evaluate(AUDIT)))
        assert findings.violations_count == 0, f"{screen}: {findings.generate_report()}"

    def control(self, name):
        """The button or link of this name: in the dialog, if one is open."""
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open]))").last
        button, link = (
            scope.get_by_role(role, name=name, exact=True) for role in ("button", "link")
        )
        return button.or_(link)

    def press(self, name):
        self.control(name).click()

    def resign(self):
        self.press("Resign")
        self.press("Resign")

    def spot(self, place):
        return self.page.locator(f'[data-place="{place}"]').first

    def marked(self, mark):
        """The places that have a mark, such as `target`."""
        return self.page.locator(f".spot.{mark}").evaluate_all(
            "all => all.map(e => e.dataset.place)"
        )

    def cards(self):
        """What a screen reader would say of every spot."""
        return self.page.locator(".spot:visible").evaluate_all("all => all.map(e => e.ariaLabel)")

    def move(self, move):
        version = self.version
        for place in move.split("-"):
            self.spot(place).click()
        self.sees_more_than(version)

    def sees_more_than(self, version):
        self.page.wait_for_selector(f'[data-version]:not([data-version="{version}"])')

    def make_any_move(self):
        """Plays what the page marks as playable, or else discards."""
        source = (self.marked("playable") or self.marked("movable"))[0]
        version = self.version
        self.spot(source).click()
        self.page.locator(".target").first.click()
        self.sees_more_than(version)
