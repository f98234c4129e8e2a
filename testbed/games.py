"""Seeded games, played in memory."""

from random import Random

from domain.game.commands import MakeMove
from domain.game.decide import decide
from domain.game.evolve import evolve
from domain.game.lobby import first_event
from domain.game.setup import Player, Setup
from domain.game.views import view
from domain.rules import resolve_rules
from domain.seeds import seeded_shuffle
from workers.bots import choose_move

START = 1_700_000_000_000


def new_game(bots=("greedy", "greedy"), *, seed=0, game_id="game", **options):
    """The first event of a game between these bots. The options are those of `resolve_rules`."""
    rules = resolve_rules(len(bots), **options)
    deck = seeded_shuffle(seed, 0)(rules.deck)
    players = tuple(Player(name=f"{bot} {seat}", bot=bot) for seat, bot in enumerate(bots))
    return first_event(Setup(game_id, rules, deck, arranged=True, seed=seed), players, START)


def next_event(game, command):
    """The event that a command causes, one second after the last."""
    [event] = decide(game, command, game.updated_at + 1000, seeded_shuffle(0, game.move_count + 1))
    return event


def bot_command(game, rng):
    """What the bot in turn would do."""
    seat = game.to_move
    return MakeMove(seat, choose_move(game.bot_to_move, view(game, seat), rng))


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
