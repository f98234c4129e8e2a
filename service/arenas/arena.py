"""An arena's events, and the state that they replay to. Nothing here does I/O."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, Self

from domain.rules import Rules
from service.arenas.scores import BOTH_SEATINGS, Outcome, Seating, Tally
from service.tokens import Mint

Pairing = tuple[str, str]


class Fixture(NamedTuple):
    """Who plays a deal, and one seating for each game of it."""

    pairing: Pairing
    seatings: tuple[Seating, ...]

    @property
    def is_stored(self) -> bool:
        """Whether it is one ordinary game, rather than twin games in a worker's memory."""
        return len(self.seatings) == 1


@dataclass(frozen=True)
class ArenaCreated:
    version: int
    at: int
    id: str
    names: Sequence[str]
    registered: Sequence[str]
    """Which of the names are registered players. The others are built-in bots."""
    rated: Sequence[str]
    """A game is rated if both its bots are among these."""
    rules: Rules
    games: int
    """For each pairing."""
    deals_at_once: int
    turn_seconds: float
    public: bool
    host_hash: str
    secret: str = field(repr=False)
    """The source of its games' ids and of its duplicate deals. It is never served."""

    @cached_property
    def pairings(self) -> list[Pairing]:
        return list(combinations(self.names, 2))

    @cached_property
    def round(self) -> list[Fixture]:
        """Two games for each pairing. Stored deals are numbered by this order, so it is fixed.

        A registered player could remember a deal, so it never meets the same one twice.
        """
        fixtures = []
        for pairing in self.pairings:
            if any(name in self.registered for name in pairing):
                fixtures += [Fixture(pairing, (seating,)) for seating in BOTH_SEATINGS]
            else:
                fixtures.append(Fixture(pairing, BOTH_SEATINGS))
        return fixtures

    @property
    def deal_count(self) -> int:
        return len(self.round) * self.games // 2

    def fixture(self, deal: int) -> Fixture:
        return self.round[deal % len(self.round)]

    def game_id(self, deal: int) -> str:
        return Mint(self.secret).id(f"game {deal}")

    def seed(self, deal: int) -> int:
        return int(Mint(self.secret).token(f"seed {deal}"), 16)

    def is_rated(self, pairing: Pairing) -> bool:
        return all(name in self.rated for name in pairing)


@dataclass(frozen=True)
class DealScored:
    version: int
    at: int
    deal: int
    outcomes: Sequence[Outcome]
    walkover: bool = False


@dataclass(frozen=True)
class ArenaCancelled:
    version: int
    at: int


ArenaEvent = ArenaCreated | DealScored | ArenaCancelled


@dataclass
class Arena:
    """Only `replay_arena` changes one, and then only its own copy."""

    created: ArenaCreated
    version: int
    updated_at: int
    tallies: dict[Pairing, Tally]
    in_play: dict[int, int] = field(default_factory=dict)
    """The deals that may be scored now, each with the time when it was let in."""
    next_deal: int = 0
    cancelled: bool = False
    rated_points: Counter[Pairing] = field(default_factory=Counter)
    """Half points that the first of a pair has taken from the second."""
    forfeits_in_a_row: Counter[str] = field(default_factory=Counter)
    withdrawn: frozenset[str] = frozenset()

    @property
    def status(self) -> str:
        return "cancelled" if self.cancelled else "running" if self.in_play else "finished"

    def _copy(self) -> Self:
        return replace(
            self,
            tallies=self.tallies.copy(),
            in_play=self.in_play.copy(),
            rated_points=self.rated_points.copy(),
            forfeits_in_a_row=self.forfeits_in_a_row.copy(),
        )

    def _apply(self, event: ArenaEvent) -> None:
        self.version, self.updated_at = event.version, event.at
        if isinstance(event, DealScored):
            self._score(event)
        elif isinstance(event, ArenaCancelled):
            self._cancel()
        last_deal = 0 if self.cancelled else self.created.deal_count
        while self.next_deal < last_deal and len(self.in_play) < self.created.deals_at_once:
            self.in_play[self.next_deal] = event.at
            self.next_deal += 1

    def _cancel(self) -> None:
        """Stored games are played out, or a bot could cancel the ones that it is losing."""
        self.cancelled = True
        fixture = self.created.fixture
        self.in_play = {deal: at for deal, at in self.in_play.items() if fixture(deal).is_stored}

    def _score(self, event: DealScored) -> None:
        del self.in_play[event.deal]
        pairing = self.created.fixture(event.deal).pairing
        self.tallies[pairing] = self.tallies[pairing].plus(event.outcomes)
        for outcome in event.outcomes:
            forfeited = [pairing[bot] for bot in outcome.forfeited]
            self.forfeits_in_a_row.update(forfeited)
            if event.walkover:
                self.withdrawn = self.withdrawn.union(forfeited)
                continue
            # To win by a forfeit shows nothing: the winner may be silent too.
            for name in () if forfeited else pairing:
                self.forfeits_in_a_row[name] = 0
            if self.created.is_rated(pairing):
                self.rated_points[pairing] += round(2 * outcome.score)
                self.rated_points[pairing[::-1]] += round(2 - 2 * outcome.score)


def replay_arena(events: Sequence[ArenaEvent], arena: Arena | None = None) -> Arena:
    arena = arena._copy() if arena else _unplayed(events[0])
    for event in events:
        arena._apply(event)
    return arena


def _unplayed(event: ArenaEvent) -> Arena:
    if not isinstance(event, ArenaCreated):
        raise ValueError("An arena's first event is its creation.")
    return Arena(event, event.version, event.at, dict.fromkeys(event.pairings, Tally()))
