import re

import pytest
from playwright.sync_api import expect

from tests.browser.games import ANN, BO
from tests.browser.visitor import PHONE


@pytest.fixture
def game(games):
    return games.opening()


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_exactly_the_legal_targets_are_marked_and_a_misfit_is_explained(ann, game):
    ann.sit(game)
    ann.move("s-b1")
    offered = set()
    for source in dict.fromkeys(ann.marked("movable")):
        ann.spot(source).click()
        offered |= {f"{source}-{target}" for target in ann.marked("target")}
        ann.page.keyboard.press("Escape")

    assert offered == set(game.view(0)["legal_moves"])
    assert ann.marked("playable") == ["h2", "hW"]

    ann.spot("h7").click()
    ann.spot("b1").click()
    expect(ann.prompt).to_contain_text("Building pile 2 needs a 2.")
    assert game.moves() == ["s-b1"]


def test_a_dragged_card_moves_only_if_it_is_dropped_on_a_target(ann, game):
    ann.sit(game)
    ann.spot("h7").drag_to(ann.spot("b0"))
    expect(ann.page.locator(".ghost, .chosen")).to_have_count(0)
    for source, beneath, why, refused in (
        ("h7", ann.spot("b1"), "Building pile 2 needs a 1.", ["b1"]),
        ("s", ann.spot("d0"), "Only a card in your hand can be discarded.", ["d0"]),
        ("h7", ann.page.locator("h1"), "Drop a card on one of the marked piles.", []),
        ("d0", ann.spot("b0"), "Nothing there can be played now.", ["d0"]),
    ):
        ann.spot(source).drag_to(beneath)
        expect(ann.prompt).to_contain_text(why)
        assert ann.marked("refused") == refused

    ann.spot("hW").drag_to(ann.spot("b2"))
    ann.sees_version(2)
    expect(ann.spot("b2")).to_have_accessible_name("Building pile 3: wild as 1, needs a 2")
    expect(ann.spot("b2").locator(".wild")).to_have_attribute("data-rank", "1")
    assert game.moves() == ["hW-b2"]


def test_a_tap_on_a_playable_discard_picks_it_up_and_the_discard_is_still_offered(visit, game):
    game.move(0, "h2-d0")
    game.move(1, "h11-d0")
    game.move(0, "s-b0")
    ann = visit(device=PHONE)
    ann.sit(game)
    ann.spot("h7").tap()
    ann.spot("d0").tap()

    expect(ann.prompt).to_contain_text("Play this card, or discard your 7 on it.")
    assert (ann.marked("chosen"), ann.marked("target")) == (["d0"], ["b0"])
    assert game.view()["turn"] == 0

    ann.press("Discard")
    ann.sees_version(5)
    assert game.moves()[-1] == "h7-d0"
    expect(ann.control("Discard")).to_be_hidden()


def test_a_finger_can_tap_and_drag(visit, game):
    ann = visit(device=PHONE)
    ann.sit(game)
    ann.spot("s").tap()
    ann.spot("b0").tap()
    ann.sees_version(2)

    touch = ann.context.new_cdp_session(ann.page)
    start, end = centre(ann.spot("h12")), centre(ann.spot("d1"))
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    ann.sees_version(3)
    assert game.moves() == ["s-b0", "h12-d1"]


def test_a_turn_is_played_by_keyboard_and_announced(ann, game):
    ann.sit(game)
    turn = [
        ["ArrowRight", "Enter", "3"],
        ["Enter", "Enter"],
        ["Enter", "Escape", "ArrowRight", "ArrowRight", "Enter", "ArrowRight", "Enter"],
    ]
    for version, keys in enumerate(turn, start=2):
        for key in keys:
            ann.page.keyboard.press(key)
        ann.sees_version(version)
    game.move(1, "h11-d0")

    assert game.moves() == ["s-b2", "h2-b2", "h7-d1", "h11-d0"]
    log = ann.page.get_by_role("log")
    expect(log).to_contain_text("You played a 1 from stock to building pile 3. The next stock card")
    expect(log).to_contain_text("Bo discarded an 11 on pile 1. Your turn. You drew")


def test_the_keyboard_keeps_its_place_when_a_turn_can_only_be_ended(ann, games):
    game = games.arranged("9  9  5 5 5 5  6 6 6 6  7 7 7 7", preset="junior", stock_size=1)
    ann.sit(game)
    ann.control("End turn").press("Enter")
    ann.sees_version(2)
    game.move(1, "pass")

    expect(ann.control("End turn")).to_be_focused()


def test_a_partners_stock_can_be_played(ann, games):
    seats = (ANN, BO, {"name": "Cy"}, {"name": "Di"})
    game = games.arranged("9 9  8 8  1 7  6 6", seats, stock_size=2, teams=True)
    ann.sit(game)
    ann.move("ps-b0")

    expect(ann.spot("ps")).to_have_accessible_name(re.compile("Cy.s stock: 7, 1 card left"))


def test_a_hint_points_out_a_move_that_can_be_made(ann, games, game):
    ann.sit(game)
    ann.press("Hint")
    hint = games.call("GET", f"games/{game.id}/hint", game.tokens[0])
    expect(ann.prompt).to_contain_text(hint["reason"])
    for _ in ("source", "target"):
        ann.page.locator(".spot:has(.pointer)").click()

    ann.sees_version(2)
    assert game.moves() == hint["moves"][:1]


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_moves_are_shown_one_at_a_time_and_fly_unless_motion_is_reduced(visit, game, motion, flies):
    watcher = visit(motion=motion, pace="fast", sound=True)
    game.move(0, "s-b0", "h2-b0", "s-b0")
    watcher.page.add_init_script("""
        window.seen = { flights: 0, heights: new Set() };
        const { animate } = Element.prototype;
        Element.prototype.animate = function (keyframes, timing) {
            seen.flights += timing.duration > 0;
            return animate.call(this, keyframes, timing);
        };
        new MutationObserver(() => seen.heights.add(document.querySelector(".building")?.ariaLabel))
            .observe(document, { childList: true, subtree: true });
    """)
    watcher.open(f"/game/{game.id}?from=1")
    watcher.sees_version(4)

    assert watcher.page.evaluate("seen.flights > 0") == flies
    assert watcher.page.evaluate("[...seen.heights].filter(Boolean)") == [
        f"Building pile 1: {top}, needs a {needed}"
        for needed, top in enumerate(["empty", 1, 2, 3], start=1)
    ]


def test_a_deep_pile_can_be_read_to_the_bottom(ann, games):
    game = games.create(ANN, BO, seed=1)
    for turn in range(28):
        game.move(turn % 2, game.view(turn % 2)["legal_moves"][-1])
    ann.sit(game)
    ann.page.get_by_role("group", name="Bo").get_by_role("button").click()

    pile = game.view()["seats"][1]["discards"][3]
    spread = ann.dialog.locator(".spread").last
    expect(spread.locator(".card")).to_have_count(14)
    expect(spread).to_have_accessible_name(", ".join(reversed(pile)).replace("W", "wild"))
