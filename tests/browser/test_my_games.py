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


def test_the_list_says_how_each_table_stands_and_hides_one_until_it_is_your_turn(visit, games):
    ann = visit(device=PHONE)
    ann.page.clock.install()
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
    bos_turn = hosted_by(ann, games, BO, me)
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

    ann.control("Hide").first.click()
    expect(ann.control("Show hidden games")).to_be_visible()
    assert listed(ann) == rows[1:]
    ann.press("Show hidden games")
    ann.press("Unhide")
    expect(ann.control("Hide")).to_have_count(len(rows))

    for row in (0, 1, 5):  # Bo's turn, and the guest's own.
        ann.page.locator(".my-games li").nth(row).get_by_role("button").click()
        expect(ann.page.locator(".my-games li").nth(row).get_by_label("Unhide")).to_be_visible()
    ann.page.evaluate(INTO_THE_BACKGROUND)
    in_time(ann, lambda: ann.page.title() == "skipbo")
    bos_turn.move(0, next(move for move in bos_turn.view(0)["legal_moves"] if "-d" in move))
    in_time(ann, lambda: ann.page.title() == "Your turn · skipbo")
    expect(ann.control("Unhide")).to_have_count(2)
