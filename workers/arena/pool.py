"""Spreading a local arena's deals over processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor

from workers.arena.local import Plan, PlayedDeal, play

_DEALS_AHEAD_PER_PROCESS = 16


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_all(plan: Plan, processes: int) -> Generator[PlayedDeal, None, None]:
    """The deals in their order, so that stopping early favours no kind of game.

    Raises BrokenProcessPool if a process dies. Closing the generator ends them all.
    """
    # A fork inherits the bots ready to play, but it is safe only on Linux.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(processes, context, initializer=_prepare_process)
    ahead: deque[Future[PlayedDeal]] = deque()
    try:
        for deal in plan.deals():
            ahead.append(pool.submit(play, plan, deal))
            if len(ahead) > processes * _DEALS_AHEAD_PER_PROCESS:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        # A user's bot may never return, so nothing is waited for.
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        pool.shutdown()


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a bot prints must not end up among the results, nor be lost when its process is ended.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
