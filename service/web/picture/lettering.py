"""Text in any script, as the one font can show it."""

import unicodedata
from functools import lru_cache

from anyascii import anyascii
from arabic_reshaper import ArabicReshaper
from bidi.algorithm import get_display  # The one at the top does not mirror brackets.

from service.web.picture.paint import font, width_of

_NO_CHARACTER = "\uffff"
_SMALL = 12
_RESHAPER = ArabicReshaper(
    {"use_unshaped_instead_of_isolated": True, "ARABIC LIGATURE ALLAH": False}
)


def legible(name: str) -> str:
    """What the font lacks is spelled in Latin letters. Emoji are named if there is no more."""
    letters = unicodedata.normalize("NFKC", name)
    words = "".join(each for each in letters if _is_drawn(each) or not _is_symbol(each))
    return _spelled(words) or " ".join(anyascii(letters).replace(":", " ").split())


def shortened(text: str, size: int, room: int) -> str:
    """As much as fits in that many pixels."""
    most = 4 * room // size  # Measuring is slow, and a name that is spelled out can be very long.
    if len(text) <= most and width_of(shaped(text), size) <= room:
        return text
    fitting, too_many = 0, min(len(text), most)
    while too_many - fitting > 1:
        middle = (fitting + too_many) // 2
        if width_of(shaped(f"{text[:middle]}…"), size) <= room:
            fitting = middle
        else:
            too_many = middle
    return f"{text[:fitting].rstrip()}…"


def shaped(name: str) -> str:
    """Arabic letters joined, and everything in the order in which it is drawn: left to right."""
    return name if name.isascii() else str(get_display(_RESHAPER.reshape(name)))


def _spelled(text: str) -> str:
    return " ".join("".join(each if _is_drawn(each) else anyascii(each) for each in text).split())


def _is_symbol(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Sk")


@lru_cache(maxsize=4096)
def _is_drawn(character: str) -> bool:
    if unicodedata.category(character).startswith("C"):
        return False
    # The font has Devanagari, but its letters change places and fuse, which this layout cannot do.
    if unicodedata.name(character, "").startswith("DEVANAGARI"):
        return False
    return _glyph(character) != _glyph(_NO_CHARACTER)


def _glyph(character: str) -> bytes:
    return bytes(font(_SMALL).getmask(character))
