"""Playing through real processes as a careful client does."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from testbed.processes import wait_until


class Persistent(httpx.HTTPTransport):
    """Sends a request again for as long as it is answered 503, and counts those."""

    refusals = 0

    def handle_request(self, request):
        def answer():
            response = super(Persistent, self).handle_request(request)
            if response.status_code != 503:
                return response
            response.close()
            self.refusals += 1
            return None

        return wait_until(answer)


@contextmanager
def following(service, table):
    """Yields a future of the versions that the game's event stream delivers, to its end."""

    def follow():
        with service.client() as client:
            headers = {"Accept": "text/event-stream"}
            with client.stream("GET", f"{table.path}/events", headers=headers) as stream:
                for line in stream.iter_lines():
                    if line.startswith("data:"):
                        versions.append(json.loads(line.removeprefix("data:"))["version"])
        return versions

    versions = []
    pool = ThreadPoolExecutor(1)
    try:
        future = pool.submit(follow)
        wait_until(lambda: versions or future.done())
        yield future
    finally:
        pool.shutdown(wait=False)
