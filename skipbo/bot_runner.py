"""Playing all of a registered player's games with a user's function."""

import logging
import queue
import threading
import time
from typing import NamedTuple, NoReturn

from skipbo.client import (
    ConflictError,
    InvalidRequestError,
    Player,
    SkipboError,
    UnauthorizedError,
    UnavailableError,
    View,
)
from skipbo.terminal.text import printable
from skipbo.user_bots import Bot, describe_failure
from workers.arena.errors import BotFailedError

log = logging.getLogger(__name__)

_WAIT_SECONDS = 25
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.02, 1.0
_FIRST_REST, _LONGEST_REST = 5.0, 600.0


class _Rest(NamedTuple):
    """A game that is left alone for a while, because its last turn failed."""

    seconds: float
    until: float


class BotRunner:
    """One thread asks which games are waiting, and the others each play a turn at a time."""

    def __init__(self, player: Player, bot: Bot, threads: int) -> None:
        self._player = player
        self._bot = bot
        self._threads = threads
        self._turns: queue.SimpleQueue[View] = queue.SimpleQueue()
        self._busy: set[str] = set()
        self._resting: dict[str, _Rest] = {}
        self._lock = threading.Lock()
        self._turn_ended = threading.Event()

    def run(self) -> NoReturn:
        """Until it is interrupted, or raises UnauthorizedError for a key that stopped working."""
        for _ in range(self._threads):
            # Daemons, so that a function that never returns cannot hold up Ctrl-C.
            threading.Thread(target=self._work, daemon=True).start()
        pause = _SHORTEST_PAUSE
        while True:
            self._turn_ended.clear()
            # The server answers at once while any game waits, even one that is being dealt with.
            if self._hand_out_turns() or self._turn_ended.wait(pause):
                pause = _SHORTEST_PAUSE
            else:
                pause = min(2 * pause, _LONGEST_PAUSE)

    def _hand_out_turns(self) -> bool:
        with self._lock:
            busy = set(self._busy)  # From before the answer, which may be stale for these.
        waiting = {view["id"]: view for view in self._waiting()}
        now = time.monotonic()
        with self._lock:
            for id in self._resting.keys() - waiting.keys() - busy:
                del self._resting[id]
            resting = {id for id, rest in self._resting.items() if rest.until > now}
            due = [view for id, view in waiting.items() if id not in busy and id not in resting]
            self._busy.update(view["id"] for view in due)
        for view in due:
            self._turns.put(view)
        return bool(due)

    def _waiting(self) -> list[View]:
        is_down = False
        while True:
            try:
                views = self._player.waiting(wait=0 if is_down else _WAIT_SECONDS)
            except UnauthorizedError:
                raise
            except SkipboError as error:
                if not is_down:
                    log.warning("%s Trying until it answers.", printable(str(error)))
                is_down = True
                time.sleep(_LONGEST_PAUSE)
                continue
            if is_down:
                log.info("The server is back.")
            return views

    def _work(self) -> None:
        while True:
            view = self._turns.get()
            id = view["id"]
            try:
                self._play_turn(view)
            except (ConflictError, UnauthorizedError, UnavailableError) as error:
                # The next list has the game again if it still waits, or meets the same error.
                log.warning("Game %s: %s", id, printable(str(error)))
                self._rest(id, at_most=_LONGEST_PAUSE)
            except (BotFailedError, SkipboError) as error:
                seconds = self._rest(id, at_most=_LONGEST_REST)
                log.error("Game %s, %s Next try in %.0f s.", id, printable(str(error)), seconds)
            with self._lock:
                self._busy.discard(id)
            self._turn_ended.set()

    def _play_turn(self, view: View) -> None:
        id, moves = view["id"], []
        game = self._player.game(id)
        while view["legal_moves"]:
            version = view["version"]  # The function is free to change the view.
            moves.append(self._choose(view))
            try:
                view = game.move(moves[-1], version)
            except InvalidRequestError as error:
                failure = f"the bot answered {moves[-1][:80]!r}. {error}"
                raise BotFailedError(f"version {version}: {failure}") from None
            with self._lock:
                self._resting.pop(id, None)
        log.info("Game %s: %s", id, printable(" ".join(moves)))

    def _choose(self, view: View) -> str:
        place = f"version {view['version']}"
        try:
            move: object = self._bot(view)
        except BaseException as error:  # Ctrl-C goes to the main thread, so this is the bot's.
            raise BotFailedError(f"{place}: the bot raised {describe_failure(error)}.") from None
        if not isinstance(move, str) or not move.isascii():
            raise BotFailedError(f"{place}: the bot answered {move!r:.80}, which is not a move.")
        return move

    def _rest(self, id: str, at_most: float) -> float:
        with self._lock:
            last = self._resting.get(id)
            seconds = min(2 * last.seconds if last else _FIRST_REST, at_most)
            self._resting[id] = _Rest(seconds, time.monotonic() + seconds)
        return seconds
