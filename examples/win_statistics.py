"""Each user's games and wins, from the feed. It stores a cursor beside its totals, and no more.

SKIPBO_OPERATOR_KEY=KEY python win_statistics.py wins.db [--follow]
"""

import argparse
import math
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

import skipbo_client as skipbo

SCHEMA = """
CREATE TABLE IF NOT EXISTS totals (user TEXT PRIMARY KEY, games INTEGER, wins INTEGER);
CREATE TABLE IF NOT EXISTS feed (cursor TEXT);
"""
ADD = """
INSERT INTO totals VALUES (:user, 1, :won)
ON CONFLICT (user) DO UPDATE SET games = games + 1, wins = wins + :won
"""

Outcome = tuple[Sequence[str | None], Sequence[int]]
"""Each seat's user, and the seats that won."""


def outcomes_in(page: skipbo.FeedPage) -> Iterator[tuple[str | None, Outcome]]:
    """Each game that ended, by its id."""
    for item in page["items"]:
        for effect in item["event"]["effects"]:
            if effect["type"] == "game_ended":
                yield item["game_id"], (item["users"], effect["result"]["winners"])


def add(db: sqlite3.Connection, outcomes: Iterable[Outcome], cursor: str) -> None:
    """In one transaction, so that a crash counts each game once all the same."""
    with db:
        for users, winners in outcomes:
            for seat, user in enumerate(users):
                if user is not None:
                    db.execute(ADD, {"user": user, "won": seat in winners})
        db.execute("REPLACE INTO feed (rowid, cursor) VALUES (1, ?)", [cursor])


def recount(client: skipbo.Client, db: sqlite3.Connection) -> None:
    """Start from the games themselves, since the feed does not go back for ever."""
    cursor = next(client.feed(after="now"))["cursor"]
    outcomes: dict[str | None, Outcome] = {}
    for view in client.all_games("finished"):
        if view["result"] is not None:
            users = [seat["user"] for seat in view["seats"]]
            outcomes[view["id"]] = users, view["result"]["winners"]
    # A game that ended meanwhile may be in both the list and the feed. Its id makes it one.
    for page in client.feed(after=cursor, types=["game_ended"], follow=False):
        outcomes.update(outcomes_in(page))
        cursor = page["cursor"]
    db.execute("DELETE FROM totals")  # Opens the transaction that `add` commits.
    add(db, outcomes.values(), cursor)


def read_on(client: skipbo.Client, db: sqlite3.Connection, follow: bool) -> None:
    while True:
        if stored := db.execute("SELECT cursor FROM feed").fetchone():
            try:
                for page in client.feed(after=stored[0], types=["game_ended"], follow=follow):
                    add(db, (outcome for _, outcome in outcomes_in(page)), page["cursor"])
                return
            except skipbo.CursorExpiredError:
                pass
        recount(client, db)


def main() -> None:
    parser = argparse.ArgumentParser(description="Count each user's games and wins.")
    parser.add_argument("database", help="an SQLite file, which is made if need be")
    parser.add_argument("--follow", action="store_true", help="keep counting as games end")
    arguments = parser.parse_args()
    server = os.environ.get("SKIPBO_SERVER", "http://127.0.0.1:8000")
    key = os.environ.get("SKIPBO_OPERATOR_KEY") or parser.error("Set SKIPBO_OPERATOR_KEY.")

    with (
        skipbo.Client(server, operator_key=key, retry_seconds=math.inf) as client,
        closing(sqlite3.connect(arguments.database)) as db,
    ):
        db.executescript(SCHEMA)
        read_on(client, db, arguments.follow)
        for user, games, wins in db.execute("SELECT * FROM totals ORDER BY wins DESC, user"):
            print(f"{user} won {wins} of {games}")


if __name__ == "__main__":
    main()
