from playwright.sync_api import expect

from tests.browser.games import ANN, BO, OPEN
from tests.browser.people import (
    INTO_THE_BACKGROUND,
    guest_of,
    hosted_by,
    in_time,
    listed,
    next_game_id,
    resign,
    seat_for,
)
from tests.browser.visitor import PHONE


def test_the_list_says_how_each_table_stands_and_can_hide_one(visit, games):
    ann = visit(device=PHONE)
    ann.sit(games.create(ANN, {"name": "Saved"}))
    me = seat_for(ann)
    won = hosted_by(ann, games, me, BO)
    resign(games, won.id, won.tokens[1])
    record = games.call("GET", f"games/{won.id}/record")
    games.call("POST", "records", guest_of(ann)["key"], json=record)
    hosted_by(ann, games, me, {"name": "Forked"}, path=f"games/{won.id}/forks", at=1)
    lost = hosted_by(ann, games, me, BO, path="matches", target_points=1)
    resign(games, lost.id, lost.tokens[0])
    given_up = hosted_by(ann, games, me, BO, {"name": "Cy"})
    resign(games, given_up.id, given_up.tokens[0])
    hosted_by(ann, games, BO, OPEN)
    hosted_by(ann, games, me, BO, metadata={"lesson": "classic"})
    hosted_by(ann, games, BO, me)
    match = hosted_by(ann, games, BO, me, path="matches")
    resign(games, match.id, match.tokens[0])
    second = next_game_id(games, match)
    for token in match.tokens:
        games.call("POST", f"games/{second}/ready", token)

    ann.open()
    ann.press("Show older games")
    ann.sees("Saved")
    rows = listed(ann)
    assert all(details.startswith("Today · ") for _, details, _ in rows)
    assert [(who, details.partition(" · ")[2], state) for who, details, state in rows] == [
        ("Bo", "Match to 500", "Your turn"),
        ("Bo", "Classic", "Bo\N{RIGHT SINGLE QUOTATION MARK}s turn"),
        ("Bo", "You host", "Waiting"),
        ("Bo and Cy", "Classic", "Resigned"),
        ("Bo", "Match to 1", "Lost"),
        ("Forked", "Played on from a replay", "Your turn"),
        ("Ann and Bo", "Opened record", "Replay"),
        ("Bo", "Classic", "Won"),
        ("Saved", "Classic", "Your turn"),
    ]
    ann.passes_axe("your games")

    ann.control("Hide").first.click()
    expect(ann.control("Show hidden games")).to_be_visible()
    assert listed(ann) == rows[1:]
    ann.press("Show hidden games")
    ann.press("Unhide")
    expect(ann.control("Hide")).to_have_count(len(rows))


def test_a_background_tab_says_when_it_is_your_turn_even_at_a_hidden_table(ann, games):
    ann.page.clock.install()
    ann.open("/watch")
    game = hosted_by(ann, games, BO, seat_for(ann))
    ann.open()
    ann.press("Hide")
    ann.sees("Show hidden games")
    ann.page.evaluate(INTO_THE_BACKGROUND)
    assert ann.page.title() == "skipbo"

    game.move(0, next(move for move in game.view(0)["legal_moves"] if "-d" in move))
    in_time(ann, lambda: ann.page.title() == "Your turn · skipbo")
    expect(ann.page.locator(".my-games .tag")).to_have_text("Your turn")
