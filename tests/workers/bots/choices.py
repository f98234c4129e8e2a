"""Asking a bot about a scenario."""

from random import Random

from domain.views import view
from workers.bots import choose_move


def choice(bot, scenario, seed=0):
    game = scenario.game
    return choose_move(bot, view(game, game.to_move), Random(seed))


def choices(bot, scenario):
    """Every move that the bot is at all likely to make."""
    return {choice(bot, scenario, seed) for seed in range(200)}
