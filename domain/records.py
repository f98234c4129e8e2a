"""A record: the few facts that define a game, from which the rules rebuild all the rest."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import starmap
from typing import Any, NamedTuple

from domain.cards import Cards
from domain.commands import Command, MakeMove, Resign
from domain.decide import check_playing, create, decide
from domain.effects import Reshuffled, Result
from domain.events import Event, Moved, Resigned
from domain.evolve import evolve, replay
from domain.game import Game
from domain.moves import parse_move
from domain.refusals import InvalidInputError, RefusalError
from domain.rules import Rules
from domain.seating import Player, Setup
from domain.views import player_view, result_view, timestamp

FORMAT_VERSION = 1


class Resignation(NamedTuple):
    seat: int
    after_moves: int
    forfeit: bool = False


@dataclass(frozen=True)
class Record:
    rules: Rules
    players: tuple[Player, ...]
    """Without their tokens."""
    deck: Cards
    moves: Sequence[str]
    shuffles: Sequence[Cards] = ()
    resignations: Sequence[Resignation] = ()
    stand_ins: Sequence[int] = ()
    """Which of the moves, counted from 0, a stand-in made."""
    result: Result | None = None
    played_at: int | None = None


def record_of(events: Sequence[Event]) -> Record:
    game = replay(events)
    moves: list[Moved] = []
    resignations = []
    for event in events:
        if isinstance(event, Moved):
            moves.append(event)
        elif isinstance(event, Resigned):
            resignations.append(Resignation(event.seat, len(moves), event.forfeit))
    effects = (effect for event in events for effect in event.effects)
    return Record(
        rules=game.rules,
        players=tuple(Player(player.name, player.bot) for player in game.players),
        deck=game.setup.deck,
        moves=[moved.move.notation for moved in moves],
        shuffles=[effect.order for effect in effects if isinstance(effect, Reshuffled)],
        resignations=resignations,
        stand_ins=[index for index, moved in enumerate(moves) if moved.stand_in],
        result=game.result,
        played_at=game.setup.played_at if game.setup.imported else game.created_at,
    )


def record_document(record: Record) -> dict[str, Any]:
    """The record as JSON. It shows every card, so it is only for a game that has finished."""
    return {
        "format_version": FORMAT_VERSION,
        "played_at": timestamp(record.played_at),
        "rules": record.rules.options,
        "seats": [player_view(player) for player in record.players],
        "deck": record.deck,
        "shuffles": record.shuffles,
        "moves": record.moves,
        "resignations": [resignation._asdict() for resignation in record.resignations],
        "stand_ins": record.stand_ins,
        "result": result_view(record.result) if record.result else None,
    }


def imported_events(
    record: Record, game_id: str, now: int, host_hash: str | None = None
) -> Iterator[Event]:
    """A finished game's events. Raises InvalidInputError where the record first goes wrong."""
    setup = Setup(
        game_id,
        record.rules,
        record.deck,
        arranged=True,
        host_hash=host_hash,
        imported=True,
        played_at=record.played_at,
    )
    game = None
    for event, game in perform(record, setup, now):  # noqa: B007 - the last game is checked below
        yield event
    if game is None or game.result is None:
        raise InvalidInputError("moves", "The moves stop before the game's end.")
    if record.result not in (None, game.result):
        result = game.result
        raise InvalidInputError(
            "result",
            f"The result does not agree with the moves, which end in {result.reason} "
            f"with winners {list(result.winners)} and points {list(result.points)}.",
        )


def perform(record: Record, setup: Setup, now: int) -> Iterator[tuple[Event, Game]]:
    """Put the record through the rules: each event, with the game after it."""
    _check_places(record)
    event: Event = create(setup, record.players, now)
    game = evolve(None, event)
    yield event, game
    shuffles, stand_ins = deque(enumerate(record.shuffles)), set(record.stand_ins)
    for step in _steps(record):
        try:
            command = _command(step, game, stand_ins)
            event = decide(game, command, now, partial(_next_shuffle, shuffles, step))
        except InvalidInputError:
            raise
        except RefusalError as refusal:
            raise InvalidInputError(step.field, f"{step} fails: {refusal}") from None
        game = evolve(game, event)
        yield event, game
    if shuffles:
        unused, _ = shuffles[0]
        raise InvalidInputError(f"shuffles.{unused}", f"shuffles[{unused}] is never needed.")


class _Step(NamedTuple):
    """A move or a resignation, with its place in the record."""

    place: int
    action: str | Resignation

    @property
    def field(self) -> str:
        return f"{'moves' if isinstance(self.action, str) else 'resignations'}.{self.place}"

    def __str__(self) -> str:
        if isinstance(self.action, str):
            return f"Move {self.place + 1} (moves[{self.place}], {self.action!r})"
        return f"Seat {self.action.seat}'s resignation (resignations[{self.place}])"


def _steps(record: Record) -> list[_Step]:
    def order(step: _Step) -> tuple[int, int]:
        return (step.place, 1) if isinstance(step.action, str) else (step.action.after_moves, 0)

    steps = [
        *starmap(_Step, enumerate(record.moves)),
        *starmap(_Step, enumerate(record.resignations)),
    ]
    return sorted(steps, key=order)


def _command(step: _Step, game: Game, stand_ins: set[int]) -> Command:
    if isinstance(step.action, Resignation):
        return Resign(step.action.seat, step.action.forfeit)
    check_playing(game)
    assert game.turn
    return MakeMove(game.turn.seat, parse_move(step.action), stand_in=step.place in stand_ins)


def _next_shuffle(shuffles: deque[tuple[int, Cards]], step: _Step, cards: Cards) -> Cards:
    if not shuffles:
        raise InvalidInputError("shuffles", f"{step} needs a reshuffle, but shuffles has no more.")
    index, order = shuffles.popleft()
    if Counter(order) != Counter(cards):
        raise InvalidInputError(
            f"shuffles.{index}",
            f"{step} reshuffles {len(cards)} cards, and shuffles[{index}] is not those cards.",
        )
    return order


def _check_places(record: Record) -> None:
    count = len(record.moves)
    for index, (seat, after_moves, _) in enumerate(record.resignations):
        if seat >= len(record.players) or after_moves > count:
            raise InvalidInputError(
                f"resignations.{index}",
                f"resignations[{index}] is by seat {seat} after {after_moves} moves, "
                f"but there are {len(record.players)} seats and {count} moves.",
            )
    if any(index >= count for index in record.stand_ins):
        raise InvalidInputError("stand_ins", f"stand_ins names a move beyond the {count} made.")
