"""The Gymnasium environment. A step is one card, and then the opponent's turn if that follows."""

from collections.abc import Callable
from random import Random
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from domain.game.views import view
from domain.moves import PASS, parse_move
from domain.refusals import RefusalError
from skipbo.learning.encoding import Observation, action_mask
from skipbo.learning.episodes import Episodes, reward
from skipbo.table.inputs import RuleOptions, checked, refused
from skipbo.table.table import as_json
from workers.bots import choose_move

LEARNER, OPPONENT = 0, 1


class OneSeatEnv(Episodes, gymnasium.Env[Observation, SupportsIndex]):
    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012
    render_mode = "ansi"

    def __init__(self, opponent: str | Callable[[Any], str], rules: RuleOptions) -> None:
        super().__init__(2, rules)
        self.observation_space = self._observation_box()
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self._opponent = opponent if callable(opponent) else checked(bot=opponent)["bot"]
        self._opponents_rng = Random()
        self._mask = action_mask([])
        self._ended_unseen = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._deal(seed, self.np_random)
        self._opponents_rng.seed(int(self.np_random.integers(2**63)))
        self._let_opponent_play()
        # An opponent who starts may win at once. Only a step can say so, so a pass is offered.
        self._ended_unseen = self._history.game.is_over
        return self._look()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        reason = None if self._ended_unseen else self._act(LEARNER, action)
        self._ended_unseen = False
        self._let_opponent_play()
        observation, info = self._look()
        if reason:
            info["illegal_move"] = reason
        game = self._history.game
        earned = reward(game.result.winners, game.side(LEARNER)) if game.result else 0.0
        return observation, earned, game.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The latest `action_mask`, where sb3-contrib looks for it."""
        return self._mask.astype(bool)

    def render(self) -> Any:
        """The table as text, as the learner sees it."""
        return self._text(LEARNER)

    def _look(self) -> tuple[Observation, dict[str, Any]]:
        seen = self._observe(LEARNER)
        self._mask = action_mask([PASS.notation]) if self._ended_unseen else seen["action_mask"]
        return seen["observation"], {"action_mask": self._mask.copy()}

    def _let_opponent_play(self) -> None:
        history = self._history
        while history.game.to_move == OPPONENT:
            seen = view(history.game, OPPONENT)
            if callable(self._opponent):
                move = str(self._opponent(as_json(seen)))
            else:
                move = choose_move(self._opponent, seen, self._opponents_rng)
            try:
                history.play(OPPONENT, parse_move(move))
            except RefusalError as refusal:
                error = refused(refusal)
                error.add_note(f"The opponent answered {move!r}.")
                raise error from None
