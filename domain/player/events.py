"""What has happened to a registered player."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class KeyIssued:
    """Any earlier key stops working."""

    version: int
    at: int
    name: str
    key_hash: str


PlayerEvent = KeyIssued
