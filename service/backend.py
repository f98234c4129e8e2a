"""The one wiring of the service, shared by web processes, workers and tests."""

from service.jobs import Jobs
from service.settings import Settings
from service.store.arenas import ARENAS, ARENAS_DUE, RatedPoints
from service.store.connection import connect
from service.store.due import DueIndex
from service.store.games import GAMES
from service.store.holds import Holds
from service.store.matches import MATCHES
from service.store.meters import Meters
from service.store.players import PLAYERS
from service.store.presence import Presence
from service.store.rates import Rates
from service.store.streams import Streams
from service.store.wakeups import Wakeups


class Backend:
    """Everything that a use case can reach. Making one opens no connection."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis = connect(settings.redis_url)
        self.games = Streams(self.redis, GAMES, settings.wait_for_replicas)
        self.matches = Streams(self.redis, MATCHES, settings.wait_for_replicas)
        self.players = Streams(self.redis, PLAYERS, settings.wait_for_replicas)
        self.arenas = Streams(self.redis, ARENAS, settings.wait_for_replicas)
        self.arenas_due = DueIndex(self.redis, ARENAS_DUE)
        self.rated_points = RatedPoints(self.redis)
        self.web_presence = Presence(self.redis, "web")
        self.worker_presence = Presence(self.redis, "workers")
        self.due = DueIndex(self.redis)
        self.rates = Rates(self.redis)
        self.holds = Holds(self.redis)
        self.meters = Meters(self.redis, self.holds.count)
        self.wakeups = Wakeups(self.redis)
        self.jobs = Jobs(connect(settings.queue_url or settings.redis_url, text=False))

    def close(self) -> None:
        self.web_presence.withdraw()
        self.worker_presence.withdraw()
        for repeater in (self.rates.sharing, self.holds.renewing, self.meters.sharing):
            repeater.stop()
        self.redis.close()
        self.jobs.redis.close()
