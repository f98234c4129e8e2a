"""Waiting for appends. All the waiters of a process share one Redis subscription."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from redis import Redis, RedisError
from redis.client import PubSub

_TIDY_SECONDS = 1.0
_RECONNECT_SECONDS = 0.25


class Wakeups:
    """Only the listening thread touches the subscription. Waiters reach it by its doorbell."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._doorbell = f"skipbo:doorbell:{secrets.token_hex(8)}"
        self._lock = threading.Lock()
        self._bells: dict[str, set[threading.Event]] = {}
        self._subscribed: set[str] = set()
        self._listener: threading.Thread | None = None

    @contextmanager
    def watch(self, *channels: str) -> Iterator[threading.Event]:
        """A bell that rings whenever there may be news. Clear it, then read, then wait on it.

        It also rings once a subscription is in place, so nothing is missed before that.
        """
        bell = threading.Event()
        with self._lock:
            for channel in channels:
                self._bells.setdefault(channel, set()).add(bell)
            is_subscribed = self._subscribed.issuperset(channels)
            if self._listener is None:
                self._listener = threading.Thread(target=self._listen, name="wakeups", daemon=True)
                self._listener.start()
        try:
            if not is_subscribed:
                self._redis.publish(self._doorbell, "")
            yield bell
        finally:
            with self._lock:
                for channel in channels:
                    self._bells[channel].remove(bell)
                    if not self._bells[channel]:
                        del self._bells[channel]

    def _listen(self) -> None:
        """Runs for as long as anyone waits."""
        while True:
            try:
                with self._redis.pubsub() as pubsub:
                    pubsub.subscribe(self._doorbell)
                    self._relay(pubsub)
                    return
            except RedisError:
                with self._lock:
                    self._subscribed = set()
                    channels = list(self._bells)
                    if not channels:
                        self._listener = None
                        return
                for channel in channels:
                    self._ring(channel)
                time.sleep(_RECONNECT_SECONDS)

    def _relay(self, pubsub: PubSub) -> None:
        next_tidy = time.monotonic() + _TIDY_SECONDS
        while True:
            message = pubsub.get_message(timeout=_TIDY_SECONDS)
            if message and message["channel"] == self._doorbell:
                self._subscribe_to_wanted(pubsub)
            elif message:
                self._ring(message["channel"])
            if time.monotonic() >= next_tidy:
                if not self._tidy(pubsub):
                    return
                next_tidy = time.monotonic() + _TIDY_SECONDS

    def _subscribe_to_wanted(self, pubsub: PubSub) -> None:
        with self._lock:
            wanted = self._bells.keys() - self._subscribed
            self._subscribed |= wanted
        if wanted:
            pubsub.subscribe(*wanted)

    def _tidy(self, pubsub: PubSub) -> bool:
        """Drop the channels that nobody watches. False if that is all of them."""
        with self._lock:
            unwanted = self._subscribed - self._bells.keys()
            self._subscribed -= unwanted
            if not self._bells:
                self._listener = None
                return False
        if unwanted:
            pubsub.unsubscribe(*unwanted)  # type: ignore[no-untyped-call]
        return True

    def _ring(self, channel: str) -> None:
        with self._lock:
            for bell in self._bells.get(channel, ()):
                bell.set()
