"""The PettingZoo environment. An agent keeps the turn for as many steps as it plays cards."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from skipbo.learning.episodes import Episodes, reward
from skipbo.table.inputs import RuleOptions


class AllSeatsEnv(Episodes, AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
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

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._deal(seed, self._rng)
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
        return self._observe(self.possible_agents.index(agent))

    def step(self, action: SupportsIndex | None) -> None:
        seat = self._history.game.to_move
        if seat is None:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is still playing, so it needs an action.")
        if reason := self._act(seat, action):
            self.infos[self.agent_selection] = {"illegal_move": reason}
        game = self._history.game
        if game.turn:
            self.agent_selection = self.agents[game.turn.seat]
        else:
            self.rewards = {agent: reward(game, at) for at, agent in enumerate(self.agents)}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def render(self) -> str:
        """The table as text, as the selected agent sees it."""
        return self._text(self.possible_agents.index(self.agent_selection))

    def close(self) -> None:
        """There is nothing to release."""

    def _new_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
        return spaces.Dict({"observation": self._observation_box(), "action_mask": mask})
