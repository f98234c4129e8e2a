"""A seed names the same deal for ever. If a test here fails, fix the code, never the values."""

from hashlib import sha256

import pytest

from domain.cards import ALL_CARDS
from domain.rules import resolve_rules
from domain.seeds import seeded_shuffle


@pytest.mark.parametrize(
    ("seed", "move_count", "order"),
    [
        (0, 0, "2 12 1 9 4 10 6 5 11 3 7 8 W"),
        (1, 0, "11 2 4 9 6 5 3 10 W 12 8 7 1"),
        (1, 250, "1 7 4 8 3 5 9 10 W 2 12 11 6"),
        (-1, 0, "12 7 3 4 2 11 1 5 6 8 W 9 10"),
        (9223372036854775807, 0, "4 3 7 1 2 5 11 9 W 12 10 6 8"),
    ],
)
def test_a_seeded_shuffle_never_changes(seed, move_count, order):
    assert " ".join(seeded_shuffle(seed, move_count)(ALL_CARDS)) == order


@pytest.mark.parametrize(
    ("preset", "digest"),
    [
        ("classic", "5a51d9ab819ea7d9"),
        ("junior", "a283d6dc3b8a52e3"),
        ("spite-and-malice", "cb24f9f20aaefe3f"),
    ],
)
def test_the_deck_of_a_seed_never_changes(preset, digest):
    deck = seeded_shuffle(42, 0)(resolve_rules(2, preset).deck)
    assert sha256(" ".join(deck).encode()).hexdigest()[:16] == digest
