"""What the two environments share: dealing, acting, rewards and the spaces."""

import operator
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from domain.game import views
from domain.refusals import IllegalMoveError, InvalidInputError, RefusalError
from skipbo.learning import encoding
from skipbo.table import Table
from skipbo.table.history import History
from skipbo.table.inputs import RuleOptions, checked, checked_rules, refused
from skipbo.terminal.table import draw_table


class Episodes:
    """One game after another, by the same rules. Names with no underscore are public."""

    observation_version = encoding.VERSION

    def __init__(self, seats: int, rules: RuleOptions) -> None:
        self.moves = [move.notation for move in encoding.MOVES]
        self._rules, self._seats = checked_rules(seats, rules), int(seats)
        self._episode: History | None = None

    @property
    def table(self) -> Table:
        """A copy of the game as it stands."""
        return Table._of(self._history.copy())  # noqa: SLF001 - kept out of Table's public names

    @staticmethod
    def encode(view: Mapping[str, Any]) -> dict[str, Any]:
        """A seat's view as its `observation` and `action_mask`, to run a policy as a bot."""
        if view["you"] is None:
            raise refused(InvalidInputError("you", "This is a spectator's view. Give a seat's."))
        return encoding.encode_view(view)

    @property
    def _history(self) -> History:
        if self._episode is None:
            raise ResetNeeded("Call reset() first, to deal the cards.")
        return self._episode

    def _deal(self, seed: int | None, rng: np.random.Generator) -> int:
        """Returns the seed of the deal."""
        seed = int(rng.integers(2**63) if seed is None else checked(seed=seed)["seed"])
        self._episode = History.dealt(self._seats, self._rules, seed)
        return seed

    def _observe(self, seat: int) -> dict[str, Any]:
        return encoding.encode_view(views.view(self._history.game, seat))

    def _act(self, seat: int, action: SupportsIndex) -> str | None:
        """An action that the mask rules out forfeits, as in an arena. Returns why, if it did."""
        history, index = self._history, action_index(action)
        try:
            history.play(seat, encoding.MOVES[index])
        except IllegalMoveError as refusal:
            history.forfeit(seat)
            return str(refusal)
        except RefusalError as refusal:
            raise refused(refusal) from None
        return None

    def _observation_box(self) -> spaces.Space[Any]:
        most = max(self._rules.copies, self._rules.wilds)
        return spaces.Box(0, most, (encoding.observation_size(self._seats),), np.float32)

    def _text(self, seat: int) -> str:
        return "\n".join(line.plain for line in draw_table(self.table.view(seat)))


def action_index(action: SupportsIndex) -> int:
    index, last = operator.index(action), len(encoding.MOVES) - 1
    if not 0 <= index <= last:
        raise refused(InvalidInputError("action", f"An action is from 0 to {last}, not {index}."))
    return index


def reward(winners: tuple[int, ...], side: tuple[int, ...]) -> float:
    """Sides that share the win have drawn."""
    return 1.0 if winners == side else 0.0 if side[0] in winners else -1.0
