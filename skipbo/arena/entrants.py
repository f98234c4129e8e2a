"""From the words on the command line to bots that are ready to play."""

import runpy
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cache, partial
from typing import Any

from domain.game.setup import Player
from skipbo.errors import CommandError
from skipbo.terminal.text import printable
from skipbo.user_bots import describe_failure, load_bot
from workers.arena.errors import BotFailedError
from workers.arena.local import Entrant
from workers.bots import BOTS

_COMPILED = {"hard", "expert"}
_LONGEST_NAME = 56
"""With a number after it, a name must still fit in a record."""

_loaded = cache(load_bot)


def enter(specs: Sequence[str]) -> list[Entrant]:
    """A bot that is named again, to play itself, gets a number."""
    entrants = []
    seen: Counter[str] = Counter()
    for spec in specs:
        built_in = spec.strip().lower() if spec.strip().lower() in BOTS else None
        name = built_in or printable(spec)[-_LONGEST_NAME:]
        seen[name] += 1
        player = Player(name if seen[name] == 1 else f"{name} ({seen[name]})", built_in)
        entrants.append(Entrant(player) if built_in else _own_bot(player, spec))
    if any(entrant.player.bot in _COMPILED for entrant in entrants):
        # Once here, rather than in each process. It says so if it has to compile them.
        with redirect_stdout(sys.stderr):
            runpy.run_module("workers.bots", run_name="__main__")
    return entrants


def _own_bot(player: Player, spec: str) -> Entrant:
    if ":" not in spec and "." not in spec:
        raise CommandError(
            f"There is no bot named {spec}. The built-in bots are {', '.join(BOTS)}, "
            "and your own is named as FILE.py:FUNCTION."
        )
    with redirect_stdout(sys.stderr):
        _loaded(spec)
    return Entrant(player, partial(_ask, spec))


def _ask(spec: str, view: Any) -> object:
    """It is the spec that travels to the other processes, since a user's function may not."""
    try:
        return _loaded(spec)(view)
    except BaseException as error:  # Ctrl-C does not reach these processes, so this is the bot's.
        raise BotFailedError(f"it raised {describe_failure(error)}") from None
