"""Lifting an entry of an older format to today's, as it is read. What is stored stays as it is."""

from collections.abc import Callable

from service.store.entries import FORMAT, Entry

UPCASTERS: dict[str, Callable[[str, Entry], Entry]] = {}
"""By format: takes a kind's name and an entry, and returns the entry in the next format."""


def upcast(kind: str, entry: Entry) -> Entry:
    """Raises ValueError for a format that this release does not know."""
    while entry.format != FORMAT:
        if entry.format not in UPCASTERS:
            raise ValueError(f"entry {entry.id} has format {entry.format}, not {FORMAT}")
        entry = UPCASTERS[entry.format](kind, entry)
    return entry
