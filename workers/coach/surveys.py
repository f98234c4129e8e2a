"""A first look over a game: how the chances swung, and which lines seem to have cost the most."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple, TypedDict

from domain.game.events import Event
from domain.game.evolve import evolve
from domain.game.state import Game
from domain.game.views import view
from domain.moves import Move, Play
from workers.bots.engine.lines import Line, expert_line, expert_score
from workers.coach.checks import Suspect, worst_suspects
from workers.coach.odds import DIGITS, chances_at_end, chances_in_play
from workers.coach.played import PlayedLine, played_lines
from workers.coach.reasons import why_better

SMALLEST_GUESS, SMALLEST_SUSPECT = 0.001, 0.005
BORNE_OUT_IF_BOTH_END, BORNE_OUT_OTHERWISE = 0.9, 0.6
"""How much of a gap in `expert`'s scores playing on shows, by whether both lines end the turn."""


class Chances(TypedDict):
    version: int
    seats: list[float]


class Survey(TypedDict):
    chances: list[Chances]
    suspects: list[Suspect]


class Guess(NamedTuple):
    """If the line gave nothing away, it is its own best."""

    line: PlayedLine
    best: list[Move]
    cost: float


class FirstLook(NamedTuple):
    chances: list[Chances]
    turns: list[Guess]
    """For each turn, the line that seems to have given the most away."""

    def survey(self) -> Survey:
        """What a review needs of it, as plain data."""
        suspects = (_suspect(turn) for turn in self.turns if turn.cost >= SMALLEST_SUSPECT)
        return {"chances": self.chances, "suspects": worst_suspects(suspects)}


def first_look(events: Sequence[Event], before: Game | None = None) -> FirstLook:
    """At a whole game, or at the whole turns that follow `before`."""
    games = [before]
    for event in events:
        games.append(evolve(games[-1], event))

    @cache
    def best(version: int) -> Line:
        game = games[version - events[0].version + 1]
        assert game
        return expert_line(view(game, game.to_move))

    chances = [
        _chances(game, best(game.version) if game.turn else None)
        for game in games[1:]
        if game and (game.turn or game.result)
    ]
    turns = [
        max((_guess(line, best(line.start.version)) for line in lines), key=lambda it: it.cost)
        for _, lines in groupby(played_lines(events, games), key=lambda line: line.turn)
    ]
    return FirstLook(chances, turns)


def joined(earlier: Survey, later: Survey) -> Survey:
    return {
        "chances": earlier["chances"] + later["chances"],
        "suspects": worst_suspects(earlier["suspects"] + later["suspects"]),
    }


def notation(moves: Sequence[Move]) -> list[str]:
    return [move.notation for move in moves]


def _chances(game: Game, best: Line | None) -> Chances:
    seats = chances_in_play(game, best.score) if best else chances_at_end(game)
    return {"version": game.version, "seats": [round(chance, DIGITS) for chance in seats]}


def _guess(line: PlayedLine, best: Line) -> Guess:
    if line.moves != best.moves:
        seen, both = view(line.start, line.seat), (best.moves, line.moves)
        better, played = (
            chances_in_play(line.start, expert_score(seen, moves))[line.seat] for moves in both
        )
        goes_on = any(isinstance(moves[-1], Play) for moves in both)
        cost = (better - played) * (BORNE_OUT_OTHERWISE if goes_on else BORNE_OUT_IF_BOTH_END)
        if cost >= SMALLEST_GUESS:
            return Guess(line, best.moves, round(cost, DIGITS))
    return Guess(line, line.moves, 0.0)


def _suspect(guess: Guess) -> Suspect:
    line = guess.line
    return {
        "seat": line.seat,
        "version": line.start.version,
        "played": notation(line.moves),
        "better": notation(guess.best),
        "guess": guess.cost,
        "reason": why_better(view(line.start, line.seat), guess.best, line.moves),
    }
