"""Looking back over a game: how the chances swung, and where each seat gave the most away."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, islice
from typing import NamedTuple, TypedDict

from domain.game.effects import TurnBegan
from domain.game.events import Event, Moved, Resigned
from domain.game.evolve import evolve
from domain.game.state import Game
from domain.game.views import view
from domain.moves import STOCK_PLACES, Move, Play
from workers.bots.engine.lines import expert_line, expert_score
from workers.coach.odds import chances_at_end, chances_in_play
from workers.coach.reasons import why_better

TURNS_A_SEAT = 3
SMALLEST_COST = 0.001
DIGITS = 4


class Chances(TypedDict):
    version: int
    seats: list[float]


class CostlyTurn(TypedDict):
    seat: int
    version: int
    played: list[str]
    better: list[str]
    cost: float
    reason: str


class Review(TypedDict):
    chances: list[Chances]
    costliest_turns: list[CostlyTurn]


class TurnCost(TypedDict):
    """The line of a turn that gave the most away. If none did, it is the first, and is `best`."""

    seat: int
    turn: int
    """Counted from 1, over all seats."""
    version: int
    played: list[str]
    best: list[str]
    cost: float
    standard_error: float | None


class _PlayedLine(NamedTuple):
    turn: int
    start: Game
    moves: list[Move]


def review(events: Sequence[Event], before: Game | None = None) -> Review:
    """Of a whole game, or of the whole turns that follow `before`.

    Costly turns are listed by seat, the costliest first.
    """
    games = [before]
    for event in events:
        games.append(evolve(games[-1], event))
    lines = _played_lines(events, games)
    return {
        "chances": [_chances(game) for game in games[1:] if game and (game.turn or game.result)],
        "costliest_turns": _costliest(_worst_of_each_turn(lines)),
    }


def turn_costs(events: Sequence[Event]) -> Iterator[TurnCost]:
    """Every turn of a finished game, in order, with the figures that its review has."""
    games = [None, *accumulate(events[1:], evolve, initial=evolve(None, events[0]))]
    for turn, of_one_turn in groupby(_played_lines(events, games), key=lambda line: line.turn):
        first, *_ = lines = list(of_one_turn)
        worst = next(_worst_of_each_turn(iter(lines)), None)
        assert first.start.to_move is not None
        played = worst["played"] if worst else [move.notation for move in first.moves]
        yield {
            "seat": first.start.to_move,
            "turn": turn,
            "version": worst["version"] if worst else first.start.version,
            "played": played,
            "best": worst["better"] if worst else played,
            "cost": worst["cost"] if worst else 0.0,
            "standard_error": None,
        }


def joined(earlier: Review, later: Review) -> Review:
    return {
        "chances": earlier["chances"] + later["chances"],
        "costliest_turns": _costliest(earlier["costliest_turns"] + later["costliest_turns"]),
    }


def _chances(game: Game) -> Chances:
    if game.result:
        seats = chances_at_end(game)
    else:
        seats = chances_in_play(game, expert_line(view(game, game.to_move)).score)
    return {"version": game.version, "seats": [round(chance, DIGITS) for chance in seats]}


def _played_lines(events: Sequence[Event], games: Sequence[Game | None]) -> Iterator[_PlayedLine]:
    """Cut each turn where the seat learnt something new. A line that was broken off is left out."""
    turn, line = 0, None
    for before, event in zip(games, events, strict=False):
        if before and isinstance(event, Moved):
            line = line or _PlayedLine(turn, before, [])
            line.moves.append(event.move)
            if _ends_line(before, event):
                yield line
                line = None
        elif isinstance(event, Resigned):
            line = None
        turn += any(isinstance(effect, TurnBegan) for effect in event.effects)


def _ends_line(before: Game, event: Moved) -> bool:
    if not isinstance(event.move, Play) or event.move.source.place in STOCK_PLACES:
        return True
    return event.move.source.card is not None and len(before.seats[event.seat].hand) == 1


def _worst_of_each_turn(lines: Iterator[_PlayedLine]) -> Iterator[CostlyTurn]:
    for _, of_one_turn in groupby(lines, key=lambda line: line.turn):
        if mistakes := [mistake for line in of_one_turn if (mistake := _mistake(line))]:
            yield max(mistakes, key=lambda mistake: mistake["cost"])


def _costliest(turns: Iterable[CostlyTurn]) -> list[CostlyTurn]:
    ranked = sorted(turns, key=lambda turn: (turn["seat"], -turn["cost"]))
    by_seat = groupby(ranked, key=lambda turn: turn["seat"])
    return [turn for _, of_one_seat in by_seat for turn in islice(of_one_seat, TURNS_A_SEAT)]


def _mistake(line: _PlayedLine) -> CostlyTurn | None:
    game, seat = line.start, line.start.to_move
    assert seat is not None
    seen = view(game, seat)
    better = expert_line(seen).moves
    best, played = (
        chances_in_play(game, expert_score(seen, moves))[seat] for moves in (better, line.moves)
    )
    if best - played < SMALLEST_COST:
        return None
    return {
        "seat": seat,
        "version": game.version,
        "played": [move.notation for move in line.moves],
        "better": [move.notation for move in better],
        "cost": round(best - played, DIGITS),
        "reason": why_better(seen, better, line.moves),
    }
