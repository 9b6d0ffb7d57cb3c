"""A picture as the panel's memory holds it, and the spans in which two of them differ."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

WIDTH, HEIGHT = 128, 64
PAGES = HEIGHT // 8

# Starting a span takes two I2C writes, each with an address and a control byte, and three command bytes.
SPAN_COST = 7
_CHANGED_RUN = re.compile(rb"[^\0](?:\0{0,%d}[^\0])*" % SPAN_COST)

Frame = tuple[bytes, ...]  # a page for every eight rows; in it a byte for each column, low bit on top


class Span(NamedTuple):
    page: int
    column: int
    pixels: bytes


def pack(picture: Image.Image) -> Frame:
    # After a quarter turn clockwise each column is a row of eight bytes, bottom page first.
    columns = picture.transpose(Image.Transpose.ROTATE_270).tobytes()
    return tuple(columns[PAGES - 1 - page :: PAGES] for page in range(PAGES))


def whole(frame: Frame) -> Iterator[Span]:
    return (Span(page, 0, pixels) for page, pixels in enumerate(frame))


def changes(before: Frame, after: Frame) -> Iterator[Span]:
    """Neighbouring changes share a span wherever the bytes between cost no more than starting another."""
    for page, (old, new) in enumerate(zip(before, after, strict=True)):
        difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(WIDTH)
        for run in _CHANGED_RUN.finditer(difference):
            yield Span(page, run.start(), new[run.start() : run.end()])
