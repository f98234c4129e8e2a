"""`python -m workers.bots` fills the cache of compiled code, so that no game waits for that."""

from functools import partial

from workers.bots import warm_up

if __name__ == "__main__":
    warm_up(announce=partial(print, flush=True))
