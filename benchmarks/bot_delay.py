"""On an idle service: from sending a discard to hearing of the bot's first move.

The peer is `random`, which takes no thought, so the difference is what a level's search costs.
"""

import json
import statistics
import tempfile
import time

from testbed.processes import Service

BOTS = ("random", "hard", "expert")
GAMES = 10
TURNS = 15


def delays_in_a_game(client, bot):
    created = client.post("/v1/games", json={"seats": [{"name": "Ann"}, {"bot": bot}]}).json()
    path, mine = f"/v1/games/{created['id']}", {"Authorization": f"Bearer {created['tokens'][0]}"}
    for _ in range(TURNS):
        while (view := client.get(path, headers=mine).json())["turn"] == 1:
            time.sleep(0.02)
        if view["status"] != "playing":
            return
        time.sleep(0.05)  # Let the worker go idle.
        discard = {"move": view["legal_moves"][-1], "version": view["version"]}
        began = time.perf_counter()
        version = client.post(f"{path}/moves", json=discard, headers=mine).json()["version"]
        client.get(f"{path}/events", params={"after": version, "wait": 30})
        yield 1000 * (time.perf_counter() - began)


if __name__ == "__main__":
    delays = {bot: [] for bot in BOTS}
    with (
        tempfile.TemporaryDirectory() as folder,
        Service(folder) as service,
        service.client() as client,
    ):
        for _ in range(GAMES):
            for bot in BOTS:
                delays[bot] += delays_in_a_game(client, bot)
    for bot, times in delays.items():
        median, peer = statistics.median(times), statistics.median(delays[BOTS[0]])
        figures = {"median_ms": median, "worst_ms": max(times), "over_peer": median / peer}
        print(bot, json.dumps({name: round(figure, 1) for name, figure in figures.items()}))
