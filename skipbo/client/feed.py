"""Reading the feed by long polls. The cursor is all its state, so a repeat loses nothing."""

from collections.abc import Iterable, Iterator

from .connection import WAIT_SECONDS, Connection
from .shapes import FeedPage

_PAGE = 1000


def read_feed(
    connection: Connection, after: str | None, types: str | Iterable[str] | None, follow: bool
) -> Iterator[FeedPage]:
    """Each page that moves the cursor, even one whose items were all of other types."""
    if not isinstance(types, str | None):
        types = ",".join(types)
    # The first request never waits: if it were cut off and repeated, `now` would be a later now.
    wait = 0
    while True:
        page: FeedPage = connection.get(
            "/v1/feed", after=after, types=types, limit=_PAGE, wait=wait
        )
        if page["cursor"] != after:
            after = page["cursor"]
            yield page
        elif not follow:
            return
        wait = WAIT_SECONDS if follow else 0
