from tests.browser.games import ANN
from tests.browser.people import in_time


def test_the_table_says_why_a_bot_does_not_move(visit, hosted, hosted_games):
    ann = visit(hosted.url)
    ann.page.clock.install()
    ann.sit(hosted_games.create({"bot": "hard"}, ANN), seat=1)
    in_time(ann, lambda: "bots are not running" in ann.prompt.inner_text())

    # As a worker has them while it compiles the search.
    bots = [{"name": "easy", "ready": True}, {"name": "hard", "ready": False}]
    ann.page.route("**/v1/bots", lambda route: route.fulfill(json={"bots": bots}))
    in_time(ann, lambda: "Hard bot is warming up" in ann.prompt.inner_text())
