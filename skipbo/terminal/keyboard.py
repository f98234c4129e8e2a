"""Single key presses from the terminal, even when standard input is a file."""

import os
import re
import select
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager

_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]|.", re.DOTALL)
_NAMES = {
    **{
        f"\x1b{lead}{end}": name
        for lead in "[O"
        for end, name in zip("ABCDHF", ("up", "down", "right", "left", "home", "end"), strict=True)
    },
    "\x1b[1~": "home",
    "\x1b[4~": "end",
    "\x1b[5~": "up",
    "\x1b[6~": "down",
}
_IDLE_SECONDS = 0.25


@contextmanager
def key_presses(terminal: int) -> Iterator[Iterator[str]]:
    """Each key as its character or its name, and "" now and then while none is pressed."""
    before = termios.tcgetattr(terminal)
    tty.setcbreak(terminal)
    try:
        yield _read(terminal)
    finally:
        termios.tcsetattr(terminal, termios.TCSAFLUSH, before)


def _read(terminal: int) -> Iterator[str]:
    while True:
        if not select.select([terminal], [], [], _IDLE_SECONDS)[0]:
            yield ""
        elif typed := os.read(terminal, 4096).decode(errors="replace"):
            # A key that is held down arrives several at a time.
            yield from (_NAMES.get(key, key) for key in _KEY.findall(typed))
        else:
            return
