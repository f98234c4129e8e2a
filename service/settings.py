"""What an operator can set. Web processes and workers take the same settings."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Settings:
    # A URL may hold a password, so it stays out of any log of these settings.
    redis_url: str = field(repr=False)
    queue_url: str | None = field(default=None, repr=False)
    """RQ's own Redis, if it is not the store's."""
    cors_origins: tuple[str, ...] = ()
