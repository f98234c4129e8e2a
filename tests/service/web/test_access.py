"""Every route, as every kind of caller: who gets in. Everyone else gets 401 or 403."""

import secrets
from functools import cached_property

import pytest

from tests.service.arenas.hosts import arena_body
from tests.support.api import Table, document
from tests.support.users import KEY, User, guest

# The server has an operator key, except for "keyless", who sends nothing to one that has none.
# A user's seat is the seat whose token "seat" has. "acting" is the operator, as that user.
# "guest", "player" and "other_token" have nothing to do with the game.
ALL = "keyless nobody seat host other_token user acting guest player operator"
USERS = "user acting guest"
SEAT = "seat user acting"
HOST = "host operator"
MEMBERS = f"{SEAT} {HOST}"
WATCHERS = f"{MEMBERS} keyless nobody guest"
MAKERS = "keyless acting operator"

WHO_GETS_IN = {
    "POST /v1/games": ("none", MAKERS),
    "GET /v1/games": ("none", ALL),
    "GET /v1/games?scope=all": ("none", "operator acting"),
    "GET /v1/games/{id}": ("playing", WATCHERS),
    "GET /v1/games/{id}?seat=0": ("playing", SEAT),
    "GET /v1/games/{id}?seat=1": ("finished", WATCHERS),
    "GET /v1/games/{id}/table.png": ("playing", WATCHERS),
    "GET /v1/games/{id}/table.png?seat=0": ("playing", SEAT),
    "GET /v1/games/{id}/events": ("playing", WATCHERS),
    "GET /v1/games/{id}/events?seat=0": ("playing", SEAT),
    "DELETE /v1/games/{id}": ("playing", HOST),
    "POST /v1/games/{id}/moves": ("playing", SEAT),
    "POST /v1/games/{id}/resign": ("playing", SEAT),
    "POST /v1/games/{id}/return": ("playing", SEAT),
    "POST /v1/games/{id}/tickets": ("playing", SEAT),
    "GET /v1/games/{id}/hint": ("playing", SEAT),
    "POST /v1/games/{id}/join": ("waiting", ALL),
    "DELETE /v1/games/{id}/seats/{seat}?version=1": ("waiting", MEMBERS),
    "POST /v1/games/{id}/fill": ("waiting", HOST),
    "POST /v1/games/{id}/cancel": ("waiting", HOST),
    "POST /v1/games/{id}/ready": ("rematch", SEAT),
    "POST /v1/games/{id}/rematch": ("finished", MEMBERS),
    "GET /v1/games/{id}/rematch": ("finished", MEMBERS),
    "GET /v1/games/{id}/record": ("finished", ALL),
    "POST /v1/games/{id}/forks": ("finished", MAKERS),
    "POST /v1/games/{id}/review": ("finished", f"{MEMBERS} keyless"),
    "GET /v1/games/{id}/review": ("finished", ALL),
    "POST /v1/records": ("none", MAKERS),
    "POST /v1/matches": ("none", MAKERS),
    "GET /v1/matches/{id}": ("playing", WATCHERS),
    "GET /v1/matches/{id}/events": ("playing", ALL),
    "POST /v1/matches/{id}/join": ("waiting", ALL),
    "POST /v1/matches/{id}/rematch": ("finished", MEMBERS),
    "GET /v1/matches/{id}/rematch": ("finished", MEMBERS),
    "GET /v1/bots": ("none", ALL),
    "POST /v1/analysis": ("none", MAKERS),
    "POST /v1/bots/{name}/move": ("none", MAKERS),
    "POST /v1/users": ("none", ALL),
    "POST /v1/users/{user}/keys": ("none", "operator acting"),
    "DELETE /v1/users/{user}/keys": ("none", "operator acting"),
    "DELETE /v1/users/{user}": ("none", "operator acting"),
    "POST /v1/me/links": ("none", USERS),
    "GET /v1/me/games": ("none", USERS),
    "DELETE /v1/me": ("none", "guest"),
    "POST /v1/me/key": ("none", "user guest player"),
    "GET /v1/me/turns": ("none", "player"),
    "POST /v1/players": ("none", MAKERS),
    "POST /v1/arenas": ("none", "keyless operator"),
    "GET /v1/arenas": ("none", ALL),
    "GET /v1/arenas/{id}": ("arena", ALL),
    "POST /v1/arenas/{id}/cancel": ("arena", HOST),
    "GET /v1/leaderboard": ("none", ALL),
    "GET /v1/feed": ("none", "operator acting"),
    "GET /healthz": ("none", ALL),
    "GET /metrics": ("none", MAKERS),
}
BO = {"name": "Bo"}


class Scene:
    """A subject in some state, and everyone's credentials."""

    def __init__(self, api, route, state):
        self.api, self.route, self.state = api, route, state
        self.user = User(api, f"u-{secrets.token_hex(4)}")
        self.subject = self._arena() if state == "arena" else self._table(state)

    def headers(self, who):
        if who == "acting":
            return self.user.headers
        bearer = {
            "seat": lambda: (self.subject.tokens or ["none"])[0],
            "host": lambda: self.subject.host_token,
            "other_token": lambda: self._post("/v1/games", seats=[BO, BO])["tokens"][0],
            "user": lambda: self.user.on_a_device().key,
            "guest": lambda: guest(self.api).key,
            "player": lambda: self._post("/v1/players", name=secrets.token_hex(4))["key"],
            "operator": lambda: KEY,
        }.get(who)
        return {"Authorization": f"Bearer {bearer()}"} if bearer else {}

    @cached_property
    def request(self):
        method, template = self.route.split()
        address = template.format(id=self.subject.id, seat=0, name="easy", user=self.user.id)
        path, _, query = address.partition("?")
        body = self._body(path.rpartition("/")[2]) if method == "POST" else None
        return (method, path), {"query_string": query, "json": body}

    def _body(self, last_word):
        return {
            "games": lambda: {"seats": [BO, BO]},
            "matches": lambda: {"seats": [BO, BO]},
            "forks": lambda: {"at": 1, "seats": [BO, BO]},
            "moves": lambda: {"move": "s-b0", "version": 1},
            "join": lambda: BO,
            "records": lambda: self._table("finished").record(),
            "move": lambda: self._table("playing").view(0),
            "analysis": lambda: self._table("playing").view(0),
            "players": lambda: {"name": secrets.token_hex(4)},
            "arenas": lambda: arena_body("easy", "greedy", games=2),
        }.get(last_word, dict)()

    def _table(self, state):
        is_match = "/matches/" in self.route
        seats = [self.user.seat, {"open": True} if state == "waiting" else BO]
        terms = {"seats": seats, "seed": 42, "ready_check": True}
        path, more = ("/v1/matches", {"max_games": 1}) if is_match else ("/v1/games", {})
        made = self._post(path, **terms, **more)
        if state in ("finished", "rematch"):
            game_id = made["match"]["game_id"] if is_match else made["id"]
            self._post(f"/v1/games/{game_id}/resign", seat=1)
            rematch = self._post(f"{path}/{made['id']}/rematch")
            made |= {"id": rematch["id"]} if state == "rematch" else {}
            if self.route == "GET /v1/games/{id}/review":
                self._post(f"/v1/games/{game_id}/review")
        return Table(self.api, made)

    def _arena(self):
        self._post("/v1/players", name=(name := secrets.token_hex(4)))
        return Table(self.api, self._post("/v1/arenas", **arena_body(name, "greedy")))

    def _post(self, path, **body):
        response = self.api.post(path, body, KEY)
        assert response.status_code < 300, response.json
        return response.json


def test_every_route_is_here():
    documented = {
        f"{method.upper()} {path}"
        for path, methods in document()["paths"].items()
        for method in methods
    }
    assert {route.partition("?")[0] for route in WHO_GETS_IN} == documented


@pytest.mark.parametrize("route", WHO_GETS_IN)
def test_who_gets_in(api, keyed, route, monkeypatch):
    for each in (api, keyed):
        monkeypatch.setattr(each.backend.worker_presence, "since", lambda: 0)
        monkeypatch.setattr(each.backend.jobs, "ask", _a_workers_answer)
    state, admitted = WHO_GETS_IN[route]
    scene, outcomes = Scene(keyed, route, state), {}

    for who in ALL.split():
        (method, path), options = scene.request
        server = api if who == "keyless" else keyed
        status = server.call(method, path, headers=scene.headers(who), **options).status_code
        outcomes[who] = "in" if status < 300 else "out" if status in (401, 403) else status
        if status < 300 and method != "GET":
            scene = Scene(keyed, route, state)

    assert outcomes == {who: "in" if who in admitted.split() else "out" for who in ALL.split()}


def _a_workers_answer(job, *_, **__):
    line = {"moves": ["s-b0"], "reason": "It fits."}
    analysis = {"lines": [line | {"chance": 0.5}]}
    return {"choose_line": ["s-b0"], "give_hint": line, "analyse_position": analysis}[job]
