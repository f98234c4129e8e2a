import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from testbed.processes import Service, lacking
from tests.browser.games import KEY, Games
from tests.browser.visitor import PATIENCE_MILLISECONDS, Visitor

# The shell takes far less CPU, since it builds no window for each visitor.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# No graphics card is emulated, and no spare process is started for each visitor.
FLAGS = ["--disable-gpu", "--disable-site-isolation-trials"]


# Not for the whole run: while Playwright is up, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None) or lacking("chromium")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, service):
    """Makes visitors. A script error, a blocked load or a foreign request fails the test."""
    visitors = []

    def make(url=service.url, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def ann(visit):
    return visit(name="Ann")


@pytest.fixture(scope="package")
def games(service):
    with service.client() as client:
        yield Games(client)


@pytest.fixture(scope="package")
def hosted(tmp_path_factory):
    """A service as it is run behind a proxy, with an operator key. It has no workers."""
    flags = ["--trusted-proxy", "127.0.0.1", "--operator-key", KEY, "--log-requests"]
    with Service(tmp_path_factory.mktemp("hosted"), *flags, workers=0) as running:
        yield running


@pytest.fixture(scope="package")
def hosted_games(hosted):
    with hosted.client() as client:
        client.headers["Operator-Key"] = KEY
        yield Games(client)
