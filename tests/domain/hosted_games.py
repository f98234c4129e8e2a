"""Random games as the service hosts them: with a lobby, and with clocks that run out."""

from dataclasses import replace
from random import Random

from domain.callers import Caller
from domain.game.clocks import is_away
from domain.game.commands import BeReady, Cancel, Create, Fill, Join, Leave, Return, TimeOut
from domain.game.decide import decide
from domain.game.evolve import evolve
from domain.game.legality import legal_moves
from domain.game.setup import Player, Setup
from domain.game.state import Status
from domain.rules import resolve_rules
from domain.seeds import seeded_shuffle
from testbed.games import START
from tests.domain.random_games import Step, _random_command, random_options

HOST = Caller("host")
TURN_SECONDS = 30


def hosted_game(seed):
    """Every step of one game, from its creation until it is finished or cancelled."""
    rng = Random(seed)
    seats, options = random_options(rng)
    rules = resolve_rules(seats, **options)
    setup = Setup("game", rules, rules.deck, host_hash="host", turn_seconds=TURN_SECONDS)
    players = tuple(rng.choice([Player(), _person(seat)]) for seat in range(seats))
    if rng.random() < 0.4:
        setup, players = replace(setup, awaits_ready=True), tuple(map(_person, range(seats)))
    steps, game, now, command = [], None, START, Create(setup, players)
    while True:
        for event in decide(game, command, now, seeded_shuffle(seed, len(steps))):
            game = evolve(game, event)
            steps.append(Step(event, game))
        if game.status in (Status.FINISHED, Status.CANCELLED):
            return steps
        command = _in_the_lobby(game, rng) if game.status is Status.WAITING else _in_play(game, rng)
        now = game.deadline if isinstance(command, TimeOut) else now + 1


def _person(seat):
    return Player(f"Person {seat}", token_hash=f"token {seat}")


def _in_the_lobby(game, rng):
    if game.unready_seats:
        is_late = game.deadline and rng.random() < 0.5
        return TimeOut(game.version, None, 0) if is_late else BeReady(game.unready_seats[0])
    seat = rng.choice(game.open_seats)
    leave = Leave(HOST, rng.randrange(len(game.seats)), game.version)
    commands = [
        Join(_person(f"at {game.version}"), seat),
        leave,
        Fill(HOST, "random"),
        Cancel(HOST),
    ]
    return rng.choices(commands, weights=[8, 3, 2, 1])[0]


def _in_play(game, rng):
    away = [seat for seat in range(len(game.seats)) if is_away(game, seat)]
    if away and rng.random() < 0.2:
        return Return(rng.choice(away))
    if game.turn.deadline and rng.random() < 0.5:
        move = rng.choice(legal_moves(game, game.to_move))
        return TimeOut(game.version, move.notation, reachable_since=0)
    return _random_command(game, rng, eagerness=0.7, despair=0.02)
