"""Colours, type and smooth shapes. A phone shows the picture at about half its size."""

from functools import cache
from io import BytesIO

import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont

FELT = "#124d46"
PANEL = "#0c3532"
RAISED = "#1f5b54"
WELL = "#092725"
TEXT = "#f3f8f5"
QUIET = "#b4d0c9"
EDGE = "#6c948e"
GOLD = "#ffcf5c"
ON_GOLD = "#2c1f00"
SIDES = (GOLD, "#86cdff", "#ffa3b9", "#a9e88b", "#cdb4ff", "#ffb27d")

OVERSAMPLING = 3
"""Pillow's shapes have jagged edges, so they are drawn larger and reduced."""

Point = tuple[int, int]


@cache
def _font_file() -> bytes:
    return bytes(pymupdf_fonts.myfont("figbo"))  # FiraGO Bold


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # Pillow's other layout needs a library of the system's, so machines would differ.
    return ImageFont.truetype(BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)


def width_of(text: str, size: int) -> int:
    return round(font(size).getlength(text))


def write(
    image: Image.Image, at: Point, text: str, size: int, colour: str, anchor: str = "lm"
) -> None:
    ImageDraw.Draw(image).text(at, text, colour, font(size), anchor)


def fill(image: Image.Image, at: Point, size: Point, radius: int, colour: str) -> None:
    """A rectangle with round corners."""
    image.paste(colour, at, rounded(size, radius))


def pill(image: Image.Image, at: Point, text: str, size: int, ink: str, paper: str) -> None:
    """A short text on a lozenge, which is centred on the point."""
    width, height = pill_width(text, size), size + 8
    fill(image, (at[0] - width // 2, at[1] - height // 2), (width, height), height // 2, paper)
    write(image, at, text, size, ink, "mm")


def pill_width(text: str, size: int) -> int:
    return max(size + 8, width_of(text, size) + 18)


def rounded(size: Point, radius: int) -> Image.Image:
    """The mask of a rectangle with round corners."""
    mask, disc = Image.new("L", size, 255), _disc(radius)
    for left, x in ((0, 0), (radius, size[0] - radius)):
        for top, y in ((0, 0), (radius, size[1] - radius)):
            mask.paste(disc.crop((left, top, left + radius, top + radius)), (x, y))
    return mask


@cache
def _disc(radius: int) -> Image.Image:
    across = 2 * radius * OVERSAMPLING
    disc = Image.new("L", (across, across))
    ImageDraw.Draw(disc).ellipse((0, 0, across - 1, across - 1), 255)
    return disc.reduce(OVERSAMPLING)
