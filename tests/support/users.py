"""Users, as their devices and their operator hold them."""

import pytest

from tests.support.api import Api, Table

KEY = "an-operators-key"
SSE = {"Accept": "text/event-stream"}


@pytest.fixture
def keyed(api, redis_url):
    """The API with an operator key."""
    with Api(redis_url, operator_keys=(KEY,)) as keyed:
        yield keyed


class User:
    """With a key of its own, or else by the operator's."""

    def __init__(self, api, id, key=None, name="Ann"):
        self.api, self.id, self.key, self.name = api, id, key, name
        self.headers = {"Authorization": f"Bearer {key or KEY}"}
        if key is None:
            self.headers["Skipbo-User"] = id

    @property
    def seat(self):
        return {"name": self.name, "user": self.id}

    def get(self, path, headers=(), **query):
        return self.api.get(path, headers=self.headers | dict(headers), **query)

    def post(self, path, body=None, **options):
        return self.api.post(path, body, headers=self.headers, **options)

    def delete(self, path, **query):
        return self.api.call("DELETE", path, headers=self.headers, query_string=query)

    def create(self, seats, **body):
        response = self.post("/v1/games", {"seats": seats, **body})
        assert response.status_code == 201, response.json
        return Table(self.api, response.json)

    def games(self, **query):
        return [game["id"] for game in self.get("/v1/me/games", **query).json["games"]]

    def on_a_device(self):
        """The same user, with one more key from the operator."""
        return holder(self.api, self.api.post(f"/v1/users/{self.id}/keys", token=KEY), self.name)

    def linked(self):
        """The same user, on a second device."""
        code = self.post("/v1/me/links").json["code"]
        return holder(self.api, self.api.post("/v1/users", {"code": code}), self.name)

    def erase(self):
        assert self.api.delete(f"/v1/users/{self.id}", KEY).status_code == 204


def holder(api, response, name="Ann"):
    assert response.status_code == 201, response.json
    return User(api, response.json["user"], response.json["key"], name)


def guest(api, name="Ann"):
    return holder(api, api.post("/v1/users", {}), name)


def operators_game(api, seats, **body):
    response = api.post("/v1/games", {"seats": seats, **body}, KEY)
    assert response.status_code == 201, response.json
    return Table(api, response.json)
