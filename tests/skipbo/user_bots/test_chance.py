import json

from skipbo.user_bots.user_bot import UserBot
from tests.skipbo.user_bots.conftest import VIEW, write

BOT = """
import functools, json, random
import numpy as np
from numpy.random import default_rng

KEPT = {
    "Random()": random.Random(), "Random(1)": random.Random(1),
    "default_rng()": default_rng(), "default_rng(1)": default_rng(1),
    "RandomState()": np.random.RandomState(), "Philox()": np.random.Generator(np.random.Philox()),
}
AT_LOAD = [random.random(), np.random.random(), default_rng().random()]

@functools.cache
def lazily():
    return {"lazy Random": random.Random(), "lazy default_rng": default_rng()}

def choose(view):
    sources = KEPT | lazily() | {
        "random": random, "numpy": np.random, "new Random": random.Random(),
        "new default_rng": default_rng(), "new RandomState": np.random.RandomState(),
    }
    drawn = {name: source.random() for name, source in sources.items()}
    random.seed()
    drawn["seed()"] = random.random()
    fixed = [random.Random(5).random(), default_rng(5).random()]
    return json.dumps([drawn, [*AT_LOAD, list(set("abcdefghijkl"))], fixed])
"""


def last_deal(seed, *deals):
    with UserBot("bot.py:choose", seed=seed) as bot:
        for deal in deals:
            bot.reseed(deal)
            moves = [json.loads(bot(VIEW)) for _ in range(2)]
    return moves


def test_chance_follows_from_the_seeds_whichever_deals_came_before():
    write("bot.py", BOT)

    first, second = alone = last_deal(1, 7)
    other, _ = last_deal(2, 8)

    assert last_deal(1, 5, 6, 7) == alone
    for source, drawn in first[0].items():
        assert len({drawn, second[0][source], other[0][source]}) == 3, source
    assert all(ours != theirs for ours, theirs in zip(first[1], other[1], strict=True))
    assert first[2] == second[2] == other[2]


def test_a_library_that_is_imported_in_the_middle_of_a_deal_is_seeded_alike():
    write("site/torch.py", "def manual_seed(seed): global SEED; SEED = seed")
    write(
        "bot.py",
        """
        import sys
        sys.path.append("site")
        def choose(view):
            import torch
            return str(torch.SEED)
        """,
    )

    assert last_deal(1, 7) == last_deal(1, 6, 7) != last_deal(1, 6)


def test_a_program_is_told_a_seed_only_in_an_arena(monkeypatch):
    monkeypatch.setenv("SKIPBO_BOT_SEED", "3")
    spec = "cmd:sh -c 'read view; echo h${SKIPBO_BOT_SEED:-W}-d0'"

    with UserBot(spec, seed=7) as seeded, UserBot(spec) as unseeded:
        assert (seeded(VIEW), unseeded(VIEW)) == ("h7-d0", "hW-d0")
