"""Asking a bot about a scenario."""

from random import Random

from domain.cards import low_to_high
from domain.game.views import view
from workers.bots import choose_move


def choice(bot, scenario, seed=0):
    game = scenario.game
    return choose_move(bot, view(game, game.to_move), Random(seed))


def choices(bot, scenario):
    """Every move that the bot is at all likely to make."""
    return {choice(bot, scenario, seed) for seed in range(200)}


def with_hidden_cards_shuffled(game, viewer, rng):
    """A game that looks the same to the viewer, though the hidden cards have changed places."""
    others = [seat for number, seat in enumerate(game.seats) if number != viewer]
    hidden = [*game.draw, *(card for seat in others for card in seat.hand)]
    hidden += [card for seat in game.seats for card in seat.stock[:-1]]
    rng.shuffle(hidden)

    def like(cards):
        return tuple(hidden.pop() for _ in cards)

    seats = tuple(
        seat._replace(
            stock=like(seat.stock[:-1]) + seat.stock[-1:],
            hand=seat.hand if number == viewer else low_to_high(like(seat.hand)),
        )
        for number, seat in enumerate(game.seats)
    )
    return game._replace(seats=seats, draw=like(game.draw))
