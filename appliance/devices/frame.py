"""A picture as the panel's memory holds it, and the spans in which two of them differ."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image

WIDTH, HEIGHT = 128, 64
PAGES = HEIGHT // 8

# What starting a span is worth in bytes: ten of addressing, and the time to make two more system calls.
SPAN_COST = 15
_CHANGED_RUN = re.compile(rb"[^\0](?:\0{0,%d}[^\0])*" % SPAN_COST)

Frame = tuple[bytes, ...]  # a page for every eight rows; in it a byte for each column, low bit on top


class Span(NamedTuple):
    """A rectangle of the panel's memory."""

    pages: range
    columns: range

    @property
    def size(self) -> int:
        return len(self.pages) * len(self.columns)

    def pixels(self, frame: Frame) -> bytes:
        return b"".join(frame[page][self.columns.start : self.columns.stop] for page in self.pages)

    def around(self, other: "Span") -> "Span":
        return Span(
            *(range(min(a.start, b.start), max(a.stop, b.stop)) for a, b in zip(self, other, strict=True))
        )


WHOLE = Span(range(PAGES), range(WIDTH))


def pack(picture: Image.Image) -> Frame:
    # After a quarter turn clockwise each column is a row of eight bytes, bottom page first.
    columns = picture.transpose(Image.Transpose.ROTATE_270).tobytes()
    return tuple(columns[PAGES - 1 - page :: PAGES] for page in range(PAGES))


def changes(before: Frame, after: Frame) -> Iterator[Span]:
    """Changes in a page share a span wherever the bytes between cost no more than starting another."""
    for page, (old, new) in enumerate(zip(before, after, strict=True)):
        difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(WIDTH)
        for run in _CHANGED_RUN.finditer(difference):
            yield Span(range(page, page + 1), range(*run.span()))


def joined(spans: Iterable[Span]) -> list[Span]:
    """Each span grows to take in the next, on the same terms, for controllers that can write rectangles."""
    kept: list[Span] = []
    for span in spans:
        if kept and (both := kept[-1].around(span)).size <= kept[-1].size + span.size + SPAN_COST:
            kept[-1] = both
        else:
            kept.append(span)
    return kept
