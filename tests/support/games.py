"""Seeded games, played in memory."""

from random import Random

from domain.commands import MakeMove
from domain.decide import create, decide
from domain.evolve import evolve
from domain.moves import parse_move
from domain.rules import resolve_rules
from domain.seating import Player, Setup
from domain.seeds import seeded_shuffle
from domain.views import view
from workers.bots import choose_move

START = 1_700_000_000_000


def new_game(bots=("greedy", "greedy"), *, seed=0, game_id="game", **options):
    """The first event of a game between these bots. The options are those of `resolve_rules`."""
    rules = resolve_rules(len(bots), **options)
    deck = seeded_shuffle(seed, 0)(rules.deck)
    players = tuple(Player(name=f"{bot} {seat}", bot=bot) for seat, bot in enumerate(bots))
    return create(Setup(game_id, rules, deck, arranged=True, seed=seed), players, START)


def next_event(game, command):
    """The event that a command causes, one second after the last."""
    shuffle = seeded_shuffle(game.setup.seed or 0, game.move_count + 1)
    return decide(game, command, game.updated_at + 1000, shuffle)


def bot_command(game, rng):
    """What the bot in turn would do."""
    seat = game.to_move
    return MakeMove(seat, parse_move(choose_move(game.players[seat].bot, view(game, seat), rng)))


def play_out(created):
    """All of a game's events, `created` first, with its bots playing to the end."""
    rng = Random(created.setup.seed or 0)
    events, game = [created], evolve(None, created)
    while game.result is None:
        events.append(next_event(game, bot_command(game, rng)))
        game = evolve(game, events[-1])
    return events


def played_game(bots=("greedy", "greedy"), **settings):
    """All the events of a finished game. The settings are those of `new_game`."""
    return play_out(new_game(bots, **settings))
