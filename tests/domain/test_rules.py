"""Presets, options and their bounds."""

from collections import Counter
from pathlib import Path

import pytest

from domain.refusals import InvalidInputError
from domain.rules import BOUNDS, resolve_rules

PRESET_NAMES = ("classic", "junior", "spite-and-malice")
PRESET_VALUES = {
    "top_rank": (12, 10, 12),
    "copies": (12, 8, 8),
    "wilds": (18, 16, 8),
    "stock_size": (30, 15, 20),
    "hand_size": (5, 0, 5),
    "discard_piles": (4, 0, 4),
    "face_up_stacks": (0, 4, 0),
    "building_piles": (4, 4, 3),
    "must_play": (False, True, False),
    "teams": (False, False, False),
    "first_seat": (0, 0, 0),
    "max_moves": (5000, 5000, 5000),
}


def refusal(seats, preset="classic", **options):
    with pytest.raises(InvalidInputError) as caught:
        resolve_rules(seats, preset, **options)
    return caught.value.field, str(caught.value)


@pytest.mark.parametrize(("column", "preset"), list(enumerate(PRESET_NAMES)))
def test_a_preset_is_a_set_of_option_values(column, preset):
    options = resolve_rules(2, preset).options
    assert {name: options[name] for name in PRESET_VALUES} == {
        name: values[column] for name, values in PRESET_VALUES.items()
    }


@pytest.mark.parametrize(
    ("preset", "sizes"), [("classic", [30, 30, 30, 20, 20]), ("junior", [15, 12, 10, 10, 10])]
)
def test_the_stock_shrinks_as_the_table_grows(preset, sizes):
    assert [resolve_rules(seats, preset).stock_size for seats in range(2, 7)] == sizes


@pytest.mark.parametrize(
    ("preset", "size"), [("classic", 162), ("junior", 96), ("spite-and-malice", 104)]
)
def test_each_preset_has_its_own_deck(preset, size):
    assert len(resolve_rules(2, preset).deck) == size


def test_the_deck_is_so_many_copies_of_each_rank_and_the_wilds():
    rules = resolve_rules(2, top_rank=3, copies=9, wilds=2, stock_size=1)
    assert Counter(rules.deck) == {"1": 9, "2": 9, "3": 9, "W": 2}


def test_the_short_game_is_only_a_smaller_stock():
    assert resolve_rules(2, stock_size=10).options == resolve_rules(2).options | {"stock_size": 10}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_later_junior_edition_is_two_overrides(seats):
    rules = resolve_rules(seats, "junior", face_up_stacks=3, stock_size=10)
    assert (rules.face_up_stacks, rules.stock_size, len(rules.deck)) == (3, 10, 96)


def test_any_option_can_be_overridden():
    classic = resolve_rules(4, teams=True, first_seat=3, max_moves=9, building_piles=2).options
    overrides = {name: classic[name] for name in PRESET_VALUES}
    assert resolve_rules(4, "junior", **overrides).options == classic | {"preset": "junior"}


@pytest.mark.parametrize(
    ("seats", "preset", "message"),
    [
        (1, "classic", "classic is for 2 to 6 seats, not 1."),
        (7, "classic", "classic is for 2 to 6 seats, not 7."),
        (7, "junior", "junior is for 2 to 6 seats, not 7."),
        (3, "spite-and-malice", "spite-and-malice is for 2 seats, not 3."),
    ],
)
def test_a_preset_is_for_certain_numbers_of_seats(seats, preset, message):
    assert refusal(seats, preset) == ("seats", message)


def test_an_unknown_preset_is_answered_with_the_known_ones():
    message = "The presets are classic, junior, spite-and-malice."
    assert refusal(2, "uno") == ("rules.preset", message)


@pytest.mark.parametrize("option", BOUNDS)
def test_an_option_beyond_either_bound_is_refused(option):
    low, high = BOUNDS[option]
    expected = (f"rules.{option}", f"{option} must be from {low} to {high}.")
    assert refusal(2, **{option: low - 1}) == refusal(2, **{option: high + 1}) == expected


@pytest.mark.parametrize("option", BOUNDS)
def test_the_rules_page_states_the_bounds(option):
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    (row,) = [line for line in page.splitlines() if line.startswith(f"| `{option}` |")]
    low, high = BOUNDS[option]
    assert f"| {low} to {high} |" in row


@pytest.mark.parametrize(
    ("hand", "discards", "stacks"),
    [(5, 4, 4), (0, 0, 0), (5, 0, 0), (0, 4, 0), (5, 0, 4), (0, 4, 4)],
)
def test_a_game_has_a_hand_and_discards_or_else_face_up_stacks(hand, discards, stacks):
    assert refusal(2, hand_size=hand, discard_piles=discards, face_up_stacks=stacks) == (
        "rules",
        "A game has either a hand and discard piles (hand_size, discard_piles) "
        "or face-up stacks (face_up_stacks): never both, never neither.",
    )


@pytest.mark.parametrize(
    ("seats", "preset", "deck", "largest"),
    [(2, "classic", 162, 70), (6, "classic", 162, 20), (6, "junior", 96, 10)],
)
def test_the_stocks_must_leave_a_full_pile_and_a_draw_for_everyone(seats, preset, deck, largest):
    assert resolve_rules(seats, preset, stock_size=largest).stock_size == largest
    assert refusal(seats, preset, stock_size=largest + 1) == (
        "rules.stock_size",
        f"A stock of {largest + 1} leaves too few cards to draw: "
        f"with {seats} seats and {deck} cards, the largest stock that fits is {largest}.",
    )


def test_a_deck_too_small_for_any_stock_says_so():
    assert refusal(2, copies=1, wilds=0, stock_size=1) == (
        "rules.stock_size",
        "A stock of 1 leaves too few cards to draw: with 2 seats and 12 cards, no stock fits.",
    )


@pytest.mark.parametrize("seats", [2, 3, 5])
def test_teams_need_four_or_six_seats(seats):
    assert refusal(seats, teams=True) == ("rules.teams", f"Teams need 4 or 6 seats, not {seats}.")


def test_the_first_seat_must_be_at_the_table():
    message = "first_seat must be a seat, from 0 to 2."
    assert refusal(3, first_seat=3) == ("rules.first_seat", message)
