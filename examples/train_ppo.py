"""Train a bot with sb3-contrib's MaskablePPO, and then play as it.

    python examples/train_ppo.py
    skipbo arena examples/train_ppo.py:choose greedy

Both use skipbo_ppo.zip in the current folder. docs/learning.md says what to install.
"""

import argparse
from functools import cache

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import skipbo

MODEL = "skipbo_ppo.zip"
STEPS_A_SAVE = 20_480
ENV = skipbo.gym_env()
MY_STOCK, THEIR_STOCK = 88, 313  # In the observation: the share of each stock that is left.

torch.set_num_threads(1)
torch.distributions.Distribution.set_default_validate_args(False)  # For speed.


class StockRewards(gymnasium.Wrapper):
    """A win comes only after 100 moves or so. A reward for each stock card teaches sooner."""

    def reset(self, **options):
        observation, info = self.env.reset(**options)
        self.lead = 0.0
        return observation, info

    def step(self, action):
        observation, reward, *rest = self.env.step(action)
        before, self.lead = self.lead, 30 * float(observation[THEIR_STOCK] - observation[MY_STOCK])
        return observation, reward + self.lead - before, *rest


def train(steps):
    envs = make_vec_env(lambda: skipbo.gym_env("greedy"), 32, seed=1, wrapper_class=StockRewards)
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        learning_rate=1e-3,
        n_steps=64,
        batch_size=256,
        n_epochs=3,
        gamma=0.95,
        gae_lambda=0.8,
        ent_coef=0.005,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=1,
        verbose=1,
    )
    while model.num_timesteps < steps:
        model.learn(STEPS_A_SAVE, log_interval=10, reset_num_timesteps=False).save(MODEL)


@cache
def trained():
    return MaskablePPO.load(MODEL, device="cpu")


def choose(view):
    seen = ENV.encode(view)
    action, _ = trained().predict(
        seen["observation"], action_masks=seen["action_mask"], deterministic=True
    )
    return ENV.moves[action]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a bot against greedy.")
    parser.add_argument("--steps", type=int, default=400_000)
    train(parser.parse_args().steps)
