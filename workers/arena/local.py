"""An arena on this machine, with no server: what is to be played, and the playing of one deal."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import combinations
from typing import Any, NamedTuple

import orjson

from domain.arena.scores import Outcome
from domain.game.records import record_document, record_of
from domain.game.setup import Player
from domain.refusals import RefusalError
from domain.rules import Rules
from workers.arena.duel import Duel
from workers.arena.errors import BotFailedError
from workers.safe_moves import choose_safely

KEEPERS: dict[str, Callable[[Outcome], bool]] = {
    "all": lambda _: True,
    "won": lambda outcome: outcome.winner == 0,
    "lost": lambda outcome: outcome.winner == 1,
    "forfeited": lambda outcome: bool(outcome.forfeited),
}
_LONGEST_QUOTE = 60


class Entrant(NamedTuple):
    player: Player
    choose: Callable[[Any], object] | None = None
    """A user's function, if it is no built-in bot. It raises nothing but BotFailedError."""


class Deal(NamedTuple):
    round: int
    pairing: tuple[int, int]


class PlayedDeal(NamedTuple):
    pairing: tuple[str, str]
    outcomes: list[Outcome]
    forfeits: list[tuple[str, str]]
    """Who forfeited, and why."""
    records: list[bytes]
    """Lines of JSON."""


@dataclass(frozen=True)
class Plan:
    entrants: Sequence[Entrant]
    rules: Rules
    games: int
    """For each pairing."""
    seed: int
    keep: str | None = None
    """Which games to make records of: one of KEEPERS."""

    @property
    def pairings(self) -> list[tuple[str, str]]:
        return list(combinations((str(entrant.player.name) for entrant in self.entrants), 2))

    @property
    def games_planned(self) -> int:
        return self.games * len(self.pairings)

    def deals(self) -> Iterator[Deal]:
        for round in range(self.games // 2):
            for pairing in combinations(range(len(self.entrants)), 2):
                yield Deal(round, pairing)


def play(plan: Plan, deal: Deal) -> PlayedDeal:
    """All that happens follows from the seed and the round, whichever process plays it."""
    first, second = entrants = [plan.entrants[place] for place in deal.pairing]
    names = (str(first.player.name), str(second.player.name))
    seed = _derived(plan.seed, deal.round, "cards")
    id = "-".join(map(str, (deal.round, *deal.pairing)))
    duel = Duel(id, plan.rules, [first.player, second.player], seed)
    rng = random.Random(_derived(plan.seed, deal.round, "built-in bots"))
    random.seed(_derived(plan.seed, deal.round, "users' bots"))
    forfeits = []
    while not duel.is_over:
        try:
            _take_move(duel, entrants[duel.to_move], rng)
        except BotFailedError as failure:
            forfeits.append((names[duel.to_move], str(failure)))
            duel.forfeit()
    return PlayedDeal(names, duel.outcomes, forfeits, _records(duel, plan.keep))


def _take_move(duel: Duel, entrant: Entrant, rng: random.Random) -> None:
    if entrant.choose is None:
        duel.move(choose_safely(str(entrant.player.bot), duel.view(), rng))
        return
    # A copy by way of JSON is what a server would send, and shares nothing with the game.
    answer = entrant.choose(orjson.loads(orjson.dumps(duel.view())))
    if not isinstance(answer, str):
        raise BotFailedError(f"it answered {answer!r:.{_LONGEST_QUOTE}}, which is not a string.")
    try:
        duel.move(answer)
    except RefusalError as refusal:
        raise BotFailedError(f"it answered {answer!r:.{_LONGEST_QUOTE}}. {refusal}") from None


def _records(duel: Duel, keep: str | None) -> list[bytes]:
    return [
        orjson.dumps(record_document(replace(record_of(events), played_at=None))) + b"\n"
        for events, outcome in zip(duel.histories, duel.outcomes, strict=True)
        if keep and KEEPERS[keep](outcome)
    ]


def _derived(seed: int, round: int, purpose: str) -> int:
    return int.from_bytes(sha256(f"arena:{seed}:{round}:{purpose}".encode()).digest()[:7])
