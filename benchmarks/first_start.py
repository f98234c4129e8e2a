"""Time a fresh clone to its first bot move, beside a plain pip install of the same pins.

Each starts with an empty cache, so both download their packages, and the service its Redis.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from testbed.processes import ROOT, Service, clean_environment, wait_until

PATIENCE_SECONDS = 600


def empty_caches(folder):
    return {"XDG_CACHE_HOME": str(folder / "cache"), "PIP_CACHE_DIR": str(folder / "cache/pip")}


def plain_install(folder):
    began = time.monotonic()
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    install = [folder / "venv/bin/pip", "install", "--quiet", "--disable-pip-version-check"]
    install += ["--requirement", ROOT / "requirements/serve.txt"]
    subprocess.run(install, check=True, env=clean_environment(empty_caches(folder)))
    return time.monotonic() - began


def first_start(folder):
    """The seconds until `easy` has moved, and until `expert` has."""
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    script = folder / "clone/scripts/serve"
    service = Service(folder / "data", env=empty_caches(folder))
    service.command = [script, "--port", str(service.port), "--data-dir", folder / "data"]
    began = time.monotonic()
    service.spawn()
    try:
        wait_until(service.is_ready, PATIENCE_SECONDS)
        with service.client() as client:
            return [first_move(client, bot) - began for bot in ("easy", "expert")]
    finally:
        service.stop()


def first_move(client, bot):
    game = client.post("/v1/games", json={"seats": [{"bot": bot}, {"name": "Ann"}]}).json()
    events = f"/v1/games/{game['id']}/events?after=1&wait=30"
    wait_until(lambda: client.get(events).json()["events"], PATIENCE_SECONDS)
    return time.monotonic()


@click.command(help=__doc__)
@click.option("--rounds", default=3, show_default=True)
def main(rounds):
    runs = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as peers:
            runs.append([plain_install(Path(peers)), *first_start(Path(ours))])
    medians = [statistics.median(times) for times in zip(*runs, strict=True)]
    for name, seconds in zip(("pip install", "easy moves", "expert moves"), medians, strict=True):
        print(f"{name:<13}{seconds:5.1f} s  {seconds / medians[0]:.2f}")


if __name__ == "__main__":
    main()
