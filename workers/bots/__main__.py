"""`python -m workers.bots` fills the cache of compiled code, so that workers start at once."""

from numba.core import event

from workers.bots import warm_up
from workers.bots.cache import mark_of_warm_up

NOTICE = "Compiling the hard and expert bots. This happens once, and takes about half a minute."


class _Announcer(event.Listener):
    """Says nothing if all comes from the cache."""

    announced = False

    def on_start(self, _: event.Event) -> None:
        if not self.announced:
            self.announced = True
            print(NOTICE, flush=True)

    def on_end(self, _: event.Event) -> None:
        pass


if __name__ == "__main__":
    with event.install_listener("numba:compile", _Announcer()):
        warm_up()
    mark_of_warm_up().touch()
