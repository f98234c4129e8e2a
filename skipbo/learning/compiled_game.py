"""An episode on training's compiled rules, which go as a `Table` does, and many times quicker."""

from typing import Any

import numpy as np

from domain.game.state import Game
from domain.moves import Move, Place, Play
from domain.rules import Rules
from domain.seeds import seeded_shuffle
from skipbo.learning.encoding import MOVES, observation_size
from workers.bots.engine.conversion import MOVE_NUMBERS
from workers.training import stepping
from workers.training.tables import PracticeTable


class CompiledGame:
    """It knows nothing of forfeits, and cannot say why a move is illegal."""

    def __init__(self, seats: int, rules: Rules) -> None:
        self._practice = PracticeTable(rules, seats)
        self._game = self._practice.game
        self._game["max_moves"], self._game["shuffles"] = rules.max_moves, False
        self._game["waits_for_shuffles"] = True
        self._moves: Any = np.array([_number_of(move, rules) for move in MOVES])
        self._size = observation_size(seats)
        self._seed = 0
        self.to_move: int | None = None

    def deal(self, dealt: Game, seed: int) -> None:
        self._seed = seed
        self._practice.give_deck(dealt.setup.deck)
        self._follow(stepping.begin(self._game))

    def play(self, action: int) -> bool:
        """False, with nothing changed, if the action is illegal."""
        outcome = stepping.step(self._game, self._moves[action])
        if outcome != stepping.ILLEGAL:
            self._follow(outcome)
        return outcome != stepping.ILLEGAL

    def observe(self, seat: int) -> dict[str, Any]:
        numbers: Any = np.zeros(self._size, np.float32)
        mask: Any = np.zeros(len(MOVES), np.int8)
        stepping.observe(self._game, seat, self._moves, numbers, mask)
        return {"observation": numbers, "action_mask": mask}

    def stock_counts(self) -> list[int]:
        counts = self._game["table"]["seats"]["stock_count"][0, : self._practice.seat_count]
        return list(map(int, counts))

    def _follow(self, outcome: int) -> None:
        while outcome == stepping.SHUFFLE:
            [game] = self._game
            cards = game["draw"][: game["table"]["draw_count"]]
            cards[::-1] = seeded_shuffle(self._seed, int(game["move_count"]))(tuple(cards))
            outcome = stepping.resume(self._game)
        self.to_move = None if outcome == stepping.OVER else outcome


def _number_of(move: Move, rules: Rules) -> int:
    """Discard piles and face-up stacks share their numbers, and no game has both."""
    lacking = Place.FACE_UP if rules.hand_size else Place.DISCARD
    is_impossible = isinstance(move, Play) and move.source.place is lacking
    return stepping.NO_MOVE if is_impossible else MOVE_NUMBERS[move]
