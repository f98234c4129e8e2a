"""Players that make whole games' worth of requests, and time each move."""

import secrets
import time

MOVES_IN_A_GAME = 328


def choose(view):
    """As the peer's players do: the first card that fits, else the highest to the lowest pile."""
    first = view["legal_moves"][0]
    if "-d" not in first:
        return first
    seat = view["seats"][view["you"]]
    heights = [len(pile) for pile in seat["discards"]]
    return f"h{seat['hand'][-1]}-d{heights.index(min(heights))}"


async def play_skipbo(connection, latencies):
    """A classic game. At each change of turn, the next seat asks for its view."""
    created = await connection.request("/v1/games", body={"seats": [{"name": "A"}, {"name": "B"}]})
    path, view = f"/v1/games/{created['id']}", created["game"]
    while view["status"] == "playing":
        token = created["tokens"][view["turn"]]
        if view["you"] != view["turn"]:
            view = await connection.request(path, token)
        move = {"move": choose(view), "version": view["version"]}
        began = time.perf_counter()
        view = await connection.request(f"{path}/moves", token, move)
        latencies.append(time.perf_counter() - began)


async def play_floor(connection, latencies):
    path, token = f"/v1/games/{secrets.token_hex(12)}/moves", secrets.token_hex(20)
    for version in range(MOVES_IN_A_GAME):
        began = time.perf_counter()
        await connection.request(path, token, {"move": "h3-b0", "version": version})
        latencies.append(time.perf_counter() - began)
