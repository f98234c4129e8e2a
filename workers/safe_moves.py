"""Getting a move from a bot, whatever the bot does."""

import logging
from random import Random

from domain.game.views import View
from workers.bots import choose_move

log = logging.getLogger(__name__)

FALLBACK = "greedy"


def choose_safely(bot: str, view: View, rng: Random) -> str:
    """A bot that fails must not stall its table."""
    try:
        move = choose_move(bot, view, rng)
        fault = None if move in view["legal_moves"] else "an illegal move"
    except Exception as error:
        fault = type(error).__name__  # Its message could name a card in the bot's hand.
    if fault is None:
        return move
    log.error(
        "Bot %s failed with %s in game %s at version %d, so %s moves for it",
        *(bot, fault, view["id"], view["version"], FALLBACK),
    )
    return choose_move(FALLBACK, view, rng)
