"""Stepping through a game on the whole of a terminal."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.control import Control

from skipbo.terminal.keyboard import key_presses
from skipbo.terminal.stepper import Stepper

_TERMINAL = Path("/dev/tty")
_QUIT = ("q", "Q", "\x1b", "\x04")


def has_screen() -> bool:
    if sys.stdout.isatty() and os.environ.get("TERM", "dumb") not in ("dumb", "unknown"):
        with suppress(OSError), _TERMINAL.open("rb"):
            return True
    return False


def step_through(stepper: Stepper) -> None:
    console = Console()
    with (
        suppress(KeyboardInterrupt),
        _TERMINAL.open("rb") as terminal,
        key_presses(terminal.fileno()) as keys,
        console.screen() as screen,
    ):
        key, shown = "", None
        while key not in _QUIT:
            stepper.press(key)
            if shown != (shown := (stepper.version, stepper.viewer, console.size)):
                with console:
                    console.control(Control.home())
                    screen.update(stepper.screen(console))
            key = next(keys, "q")
