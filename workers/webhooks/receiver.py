"""The operator's URL: one signed request to it, and what its answer means."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx
from socksio import SOCKSError
from standardwebhooks import Webhook

from service.app.webhooks import Message

TIMEOUT_SECONDS = 15
LONGEST_RETRY_AFTER_SECONDS = 24 * 60 * 60

_MOST_BYTES_READ = 65_536

# It would log every request's URL, which can hold a secret.
logging.getLogger("httpx").setLevel(logging.WARNING)

Connections = asyncio.LifoQueue[httpx.AsyncClient]


class Answer(NamedTuple):
    status: int | None
    summary: str
    """For the log: nothing that the receiver wrote, and no part of its URL."""
    retry_after: float | None = None

    @property
    def is_success(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


class Receiver:
    def __init__(self, url: str, secret: str, proxy: str | None) -> None:
        self._proxy = proxy
        self._url = httpx.URL(url)
        self._signer = Webhook(secret)
        self.is_gone = False
        """Whether it has answered 410."""

    @asynccontextmanager
    async def connections(self, count: int) -> AsyncIterator[Connections]:
        """A client for each, since httpx goes through all of a client's pool for every request."""
        idle, tls = Connections(), httpx.create_ssl_context(trust_env=self._url.scheme == "https")
        async with AsyncExitStack() as clients:
            for _ in range(count):
                client = httpx.AsyncClient(
                    verify=tls, proxy=self._proxy, trust_env=False, timeout=None
                )
                idle.put_nowait(await clients.enter_async_context(client))
            yield idle

    async def post(self, client: httpx.AsyncClient, message: Message) -> Answer:
        answer = None
        try:
            # httpx's own timeouts start again with each byte.
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                client.stream(
                    "POST", self._url, content=message.body, headers=self._headers(message)
                ) as response,
            ):
                status, retry_after = response.status_code, response.headers.get("Retry-After", "")
                answer = Answer(status, f"status {status}", seconds_until(retry_after))
                self.is_gone |= status == httpx.codes.GONE
                async for _ in response.aiter_raw():  # Only so that the connection can be kept.
                    if response.num_bytes_downloaded > _MOST_BYTES_READ:
                        break
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError, OSError) as error:
            return answer or Answer(None, type(error).__name__)
        return answer

    def _headers(self, message: Message) -> dict[str, str]:
        sent = datetime.now(UTC)
        return {
            "content-type": "application/json",
            "user-agent": "skipbo",
            "webhook-id": message.id,
            "webhook-timestamp": str(int(sent.timestamp())),
            "webhook-signature": self._signer.sign(message.id, sent, message.body),
        }


def seconds_until(retry_after: str) -> float | None:
    """A Retry-After header is whole seconds or a date. None if it is neither."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdecimal():
            return min(int(retry_after), LONGEST_RETRY_AFTER_SECONDS)
        date = parsedate_to_datetime(retry_after)
        left = date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)
        return min(max(0, left.total_seconds()), LONGEST_RETRY_AFTER_SECONDS)
    return None
