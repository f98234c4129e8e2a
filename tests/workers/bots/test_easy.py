from testbed.tables import seat
from tests.domain.scenario import given
from tests.workers.bots.choices import choices


def test_easy_never_misses_its_stock_card():
    assert choices("easy", given(seat(stock="3", hand="1 W"), heights=[2])) == {"s-b0"}


def test_easy_plays_a_ranked_card_before_a_wild():
    assert choices("easy", given(seat(hand="3 W"), heights=[2])) == {"h3-b0"}


def test_easy_sometimes_overlooks_a_discard():
    table = given(seat(hand="7", discards=["3", "7"]), heights=[2])
    assert choices("easy", table) == {"d0-b0", "h7-d1"}


def test_easy_never_passes_over_a_play_and_so_blocks_no_game():
    assert choices("easy", given(seat(discards=["3"]), heights=[2], draw="")) == {"d0-b0"}


def test_easy_discards_any_card_on_its_twin_or_else_on_an_empty_pile():
    table = given(seat(hand="4 7", discards=["7", "5", "", "8"]))
    assert choices("easy", table) == {"h7-d0", "h4-d2"}
