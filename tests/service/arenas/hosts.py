"""Arenas and registered players, as their owners hold them."""

from random import Random

from domain.bots import BOTS
from workers.bots import choose_move

QUICK = {"stock_size": 2}
MEASURED = {bot: 200 * (len(BOTS) - 1) + 2000 * (bot in ("expert", "master")) for bot in BOTS}


def arena_body(*names, **body):
    entrants = [{"bot" if name in BOTS else "player": name} for name in names]
    return {"entrants": entrants, "games": 4, "rules": QUICK} | body


def rated_games(leaderboard):
    """Each bot's, less the measured games that the built-in ones start with."""
    counts = {
        bot["name"]: bot["games"] - (0 if bot["registered"] else MEASURED[bot["name"]])
        for bot in leaderboard["bots"]
    }
    return {name: count for name, count in counts.items() if count}


class Host:
    def __init__(self, api, *names, token=None, **body):
        response = api.post("/v1/arenas", arena_body(*names, **body), token)
        assert response.status_code == 201, response.json
        self.api, self.id, self.token = api, response.json["id"], response.json["host_token"]
        self.path = f"/v1/arenas/{self.id}"

    def view(self, **query):
        return self.api.get(self.path, **query).json

    def pairing(self):
        return self.view()["pairings"][0]

    def cancel(self):
        return self.api.post(f"{self.path}/cancel", token=self.token)


class Guest:
    """A registered player."""

    def __init__(self, api, name="mine"):
        self.api, self.key = api, api.post("/v1/players", {"name": name}).json["key"]

    def turns(self):
        self.api.work()
        return self.api.get("/v1/me/turns", self.key).json["games"]

    def resign(self, view):
        assert self.api.post(f"/v1/games/{view['id']}/resign", token=self.key).status_code == 200

    def resign_all(self):
        while views := self.turns():
            self.resign(views[0])

    def play_all(self):
        """Play until no game waits, and return the views by game."""
        seen = {}
        while views := self.turns():
            for view in views:
                seen[view["id"]] = view
                body = {"move": choose_move("greedy", view, Random()), "version": view["version"]}
                self.api.post(f"/v1/games/{view['id']}/moves", body, self.key)
        return seen
