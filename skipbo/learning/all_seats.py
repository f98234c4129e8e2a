"""The PettingZoo environment. An agent keeps the turn for as many steps as it plays cards."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from skipbo.learning.compiled_game import CompiledGame
from skipbo.learning.encoding import MOVES
from skipbo.learning.episodes import Episodes, action_index, reward
from skipbo.table.history import History
from skipbo.table.inputs import RuleOptions


class AllSeatsEnv(Episodes, AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    """An episode runs compiled until a forfeit. Its history is caught up only when it is needed."""

    metadata = {  # noqa: RUF012
        "name": f"skipbo_v{Episodes.observation_version}",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }
    render_mode = "ansi"

    def __init__(self, seats: int, rules: RuleOptions) -> None:
        super().__init__(seats, rules)
        self.possible_agents = [f"player_{seat}" for seat in range(self._seats)]
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents
        }
        self._rng = np.random.default_rng()
        self._compiled = CompiledGame(self._seats, self._rules)
        self._is_compiled = False
        self._untold: list[int] = []

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        deal_seed = self._deal(seed, self._rng)
        self._untold, self._is_compiled = [], True
        self._compiled.deal(self._history.game, deal_seed)
        if seed is not None:
            self._rng = np.random.default_rng(int(seed) % 2**64)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._rules.first_seat]

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        return self._compiled.observe(seat) if self._is_compiled else self._observe(seat)

    def step(self, action: SupportsIndex | None) -> None:
        seat = self._to_move()
        if seat is None:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is still playing, so it needs an action.")
        if self._is_compiled and self._compiled.play(index := action_index(action)):
            self._untold.append(index)
        else:
            self._is_compiled = False
            if reason := self._act(seat, action):
                self.infos[self.agent_selection] = {"illegal_move": reason}
        if (seat := self._to_move()) is not None:
            self.agent_selection = self.agents[seat]
        else:
            self.rewards = dict(zip(self.agents, self._rewards(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def render(self) -> str:
        """The table as text, as the selected agent sees it."""
        return self._text(self.possible_agents.index(self.agent_selection))

    def close(self) -> None:
        """There is nothing to release."""

    @property
    def _history(self) -> History:
        history = super()._history
        for action in self._untold:
            history.play(history.game.to_move or 0, MOVES[action])
        self._untold.clear()
        return history

    def _to_move(self) -> int | None:
        return self._compiled.to_move if self._is_compiled else self._history.game.to_move

    def _rewards(self) -> list[float]:
        game = super()._history.game  # Its sides are right, even if it is not caught up.
        if self._is_compiled:
            # However the game ended, the sides with the fewest stock cards have won.
            counts = self._compiled.stock_counts()
            left = [sum(counts[each] for each in game.side(seat)) for seat in range(self._seats)]
            winners = tuple(seat for seat, count in enumerate(left) if count == min(left))
        else:
            winners = game.result.winners if game.result else ()
        return [reward(winners, game.side(seat)) for seat in range(self._seats)]

    def _new_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
        return spaces.Dict({"observation": self._observation_box(), "action_mask": mask})
