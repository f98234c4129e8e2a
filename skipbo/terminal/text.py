"""Making text from a user, a file or a server safe to print."""

import unicodedata

# Controls, invisible formatting, lone surrogates and line breaks.
_UNSAFE_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")
# Emoji and several scripts need these, and no terminal takes them as orders.
_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """On one line, with whatever could steer a terminal spelt out, as in `\\x1b`."""
    return "".join(c if _is_safe(c) else repr(c)[1:-1] for c in text)


def _is_safe(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character) not in _UNSAFE_CATEGORIES
