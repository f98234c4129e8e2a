"""A game played over HTTP, as any client would."""

import httpx

from testbed.processes import wait_until

ANN_AND_A_BOT = ({"name": "Ann"}, {"bot": "easy"})


class Table:
    """A new game. Its requests are made as the first seat, or as a spectator among bots."""

    def __init__(self, client, seats=ANN_AND_A_BOT):
        body = {"rules": {"stock_size": 5}, "seats": seats, "seed": 1}
        created = client.post("/v1/games", json=body)
        assert created.status_code == 201, created.text
        self.client = client
        self.path = f"/v1/games/{created.json()['id']}"
        token = created.json()["tokens"][0]
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def get(self, route="", **query):
        reply = self.client.get(self.path + route, params=query, headers=self.headers)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def events(self):
        events = []
        while page := self.get("/events", after=len(events))["events"]:
            events += page
        return events

    def post_move(self, move, version, client=None):
        body = {"move": move, "version": version}
        return (client or self.client).post(f"{self.path}/moves", json=body, headers=self.headers)

    def move(self, view):
        """Play from the stock if it can, else build, else discard."""
        move = min(view["legal_moves"], key=lambda move: (move[0] != "s", "-b" not in move))
        reply = self.post_move(move, view["version"])
        assert reply.status_code == 200, reply.text
        return reply.json()

    def wait_for_turn(self):
        """The view once the first seat is to move, or the game is over."""

        def ready():
            view = self.get()
            if view["legal_moves"] or view["status"] == "finished":
                return view
            self.get("/events", after=view["version"], wait=1)
            return None

        return wait_until(ready)

    def play_turn(self):
        view = self.wait_for_turn()
        while view["legal_moves"]:
            view = self.move(view)
        return view

    def play_to_the_end(self):
        while (view := self.play_turn())["status"] != "finished":
            pass
        assert [event["version"] for event in self.events()] == list(range(1, view["version"] + 1))
        return view


def health(client):
    """The status of /healthz, or None if nothing answers."""
    try:
        return client.get("/healthz").status_code
    except httpx.TransportError:
        return None


def play_the_main_job(service):
    """Play a bot to the end, restart the service, and step through the game."""
    with service.client() as client:
        table = Table(client)
        end = table.play_to_the_end()
    assert end["result"]["reason"] == "stock_emptied"
    service.restart()
    with service.client() as table.client:
        steps = [table.get(at=version) for version in range(1, end["version"] + 1)]
    assert [step["status"] for step in steps[:-1]] == ["playing"] * (end["version"] - 1)
    assert steps[-1] == end
