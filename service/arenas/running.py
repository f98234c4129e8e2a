"""Moving an arena on. Any step can be repeated, or cut short: the arena stays due until its end."""

from collections.abc import Iterable, Sequence

from domain.decide import create
from domain.game import Game
from domain.seating import Player, Setup
from service.arenas.arena import Arena, ArenaCreated, ArenaEvent, DealScored
from service.arenas.scores import Outcome, outcome_of, walkover
from service.backend import Backend
from service.clock import now
from service.errors import NotFoundError
from service.games.commands import shuffle_for
from service.games.creating import start_game

FORFEITS_UNTIL_WITHDRAWN = 8


def tend_arena(backend: Backend, arena_id: str) -> None:
    """Queue each deal in play that has no job waiting."""
    arena = backend.arenas.find(arena_id)
    if arena is None:
        backend.arenas_due.drop(arena_id)
        return
    queued = backend.jobs.queued_subjects()
    lost = [deal for deal in arena.in_play if arena.created.game_id(deal) not in queued]
    _carry_on(backend, arena, lost)


def queue_deal(
    backend: Backend, created: ArenaCreated, deal: int, moves: Sequence[str] = ()
) -> None:
    backend.jobs.in_background("play_deal", created.game_id(deal), created.id, deal, moves)


def score_deal(
    backend: Backend,
    arena_id: str,
    deal: int,
    outcomes: Sequence[Outcome],
    *,
    is_walkover: bool = False,
) -> None:
    """Of all who score one deal, the first is counted, and only that one queues the next."""
    next_deal = None

    def decide(arena: Arena) -> list[ArenaEvent]:
        nonlocal next_deal
        if deal not in arena.in_play:
            next_deal = None
            return []
        next_deal = arena.next_deal
        return [DealScored(arena.version + 1, now(), deal, outcomes, is_walkover)]

    arena = backend.arenas.update(arena_id, decide)
    _carry_on(backend, arena, [number for number in arena.in_play if number == next_deal])


def tend_stored_deal(backend: Backend, arena: Arena, deal: int) -> None:
    """Start the deal's game, or score it if it has finished or cannot be played."""
    created = arena.created
    if game := backend.games.find(created.game_id(deal)):
        if game.result:
            _score_game(backend, created, deal, game)
        return
    pairing = created.fixture(deal).pairing
    if absent := tuple(bot for bot, name in enumerate(pairing) if _is_absent(arena, name)):
        outcome = walkover(absent, created.rules.stock_size)
        score_deal(backend, created.id, deal, [outcome], is_walkover=True)
        return
    try:
        _start_game(backend, created, deal)
    except NotFoundError:  # An operator has deleted it, and its id cannot be used again.
        score_deal(backend, created.id, deal, [Outcome(None, 0)], is_walkover=True)


def enter_result(backend: Backend, game: Game) -> None:
    """Score a finished game in its arena."""
    if arena := backend.arenas.find(game.setup.arena_id or ""):
        for deal in arena.in_play:
            if arena.created.game_id(deal) == game.setup.id:
                _score_game(backend, arena.created, deal, game)


def _carry_on(backend: Backend, arena: Arena, deals: Iterable[int]) -> None:
    backend.rated_points.count(arena)
    for deal in deals:
        queue_deal(backend, arena.created, deal)
    if not arena.in_play:
        backend.arenas_due.drop(arena.created.id)


def _is_absent(arena: Arena, name: str) -> bool:
    return name in arena.withdrawn or arena.forfeits_in_a_row[name] >= FORFEITS_UNTIL_WITHDRAWN


def _start_game(backend: Backend, created: ArenaCreated, deal: int) -> None:
    """It has no seed and no host, so no entrant can know its cards, or delete it."""
    pairing, [seating] = created.fixture(deal)
    players = tuple(
        Player(name, registered=True) if name in created.registered else Player(name, bot=name)
        for name in (pairing[bot] for bot in seating)
    )
    setup = Setup(
        created.game_id(deal),
        created.rules,
        shuffle_for(None, 0)(created.rules.deck),
        turn_seconds=created.turn_seconds,
        hints=False,
        arena_id=created.id,
    )
    start_game(backend, setup.id, [create(setup, players, now())])


def _score_game(backend: Backend, created: ArenaCreated, deal: int, game: Game) -> None:
    [seating] = created.fixture(deal).seatings
    [last_event] = backend.games.events(game.setup.id, after=game.version - 1)
    score_deal(backend, created.id, deal, [outcome_of(game, last_event, seating)])
