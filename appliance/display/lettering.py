"""Text measured, fitted, wrapped and turned into pixels."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from PIL import Image

from appliance.display.fonts import BANNER, LEGIBLE, MISSING, Font, typeface, up_to
from rules.record import Record

LINE = 7  # the rows that a line of the two smallest fonts needs
FAR_LINE = 14  # and a line for those who lean back
LONGEST_TEXT = 600  # more characters than the panel can hold
LARGEST_FIGURE = 999_999

# A line may end at a space and, in a path or an address, after a slash or a dot.
WORD = re.compile(r".+?(?: |(?<=[/.])(?=\w)|$)")


class TextLine(Record, frozen=True):
    text: str
    font: Font
    width: int
    cap: int
    rise: int  # rows above the baseline: a capital's, or more with an accent
    drop: int

    @property
    def height(self) -> int:
        return self.rise + self.drop


class Block(Record, frozen=True):
    lines: tuple[tuple[int, TextLine], ...]  # each with its top row
    width: int
    height: int


def figure(number: int) -> str:
    if abs(number) > LARGEST_FIGURE:
        return f"{LARGEST_FIGURE if number > 0 else -LARGEST_FIGURE:,}+"
    return f"{number:,}"


def spelt(text: str, font: Font) -> str:
    """The text in characters that the fonts have, and never blank unless it was."""
    glyphs = typeface(font, text.isascii()).glyphs
    text = " ".join(unicodedata.normalize("NFC", text[:LONGEST_TEXT]).split())

    def stand_in(character: str) -> str:
        if unicodedata.category(character) in ("Mn", "Me", "Cf"):
            return ""
        parts = unicodedata.normalize("NFKD", character)
        nearest = (*(unicodedata.normalize("NFC", parts[0] + accent) for accent in parts[1:]), parts[0])
        return next((each for each in nearest if each in glyphs and each != " "), MISSING)

    known = "".join(character if character in glyphs else stand_in(character) for character in text)
    return known.strip() or (MISSING if text else "")


@lru_cache(maxsize=1024)
def measure(text: str, font: Font) -> TextLine:
    text = spelt(text, font)
    face = typeface(font, text.isascii())
    glyphs = [face.glyphs[character] for character in text]
    width = max(0, sum(glyph.width + face.gap for glyph in glyphs) - face.gap)
    rise = max([face.cap, *(glyph.rise for glyph in glyphs)])
    return TextLine(text, font, width, face.cap, rise, max([0, *(glyph.drop for glyph in glyphs)]))


@lru_cache(maxsize=256)
def fit(text: str, width: int, height: int, largest: Font) -> TextLine:
    """The text on one line in the largest font that holds it, or else as much as the smallest holds."""
    for font in up_to(largest):
        line = measure(text, font)
        if line.width <= width and line.height <= height:
            return line
    return shortened(line.text, width, font) if height >= LINE else measure("", font)


@lru_cache(maxsize=256)
def condensed(text: str, width: int, fonts: tuple[Font, ...] = LEGIBLE) -> TextLine:
    """The text in the first of these fonts that holds it. It loses its end before it loses height."""
    for font in fonts:
        if (line := measure(text, font)).width <= width:
            return line
    return shortened(line.text, width, font)


def shortened(text: str, width: int, font: Font) -> TextLine:
    room = width - measure("…", font).width - 1
    return measure(text[: letters_within(room, text, font)] + "…" if room >= 0 else "", font)


def letters_within(width: int, text: str, font: Font) -> int:
    face = typeface(font, text.isascii())
    for count, character in enumerate(text):
        width -= face.glyphs[character].width + face.gap
        if width < -face.gap:
            return count
    return len(text)


def wrapped(text: str, width: int, font: Font, split_words: bool = False) -> Iterator[TextLine]:
    line = ""
    for word in WORD.findall(spelt(text, font)):
        if line and measure(line + word, font).width > width:
            yield measure(line, font)
            line = ""
        line += word
        while split_words and (count := max(1, letters_within(width, line, font))) < len(line.rstrip()):
            yield measure(line[:count], font)
            line = line[count:]
    if line:
        yield measure(line, font)


def stacked(lines: Sequence[TextLine]) -> Block:
    """Evenly spaced, except where an accent or a tail needs more."""
    placed: list[tuple[int, TextLine]] = []
    baseline = bottom = 0
    for line in lines:
        pitch = line.cap + max(2, line.cap * 3 // 7 if line.cap < 12 else line.cap // 5)
        baseline = max(baseline + pitch, bottom + 1 + line.rise) if placed else line.rise
        bottom = baseline + line.drop
        placed.append((baseline - line.rise, line))
    return Block(tuple(placed), max((line.width for line in lines), default=0), bottom)


@lru_cache(maxsize=128)
def flow(text: str, width: int, height: int, largest: Font) -> Block:
    """The text wrapped in the largest font that holds it, or else as much as the smallest holds."""
    for font in up_to(largest):
        block = stacked(list(wrapped(text, width, font)))
        if block.width <= width and block.height <= height:
            return balanced(text, block) if len(block.lines) == 2 else block
    lines = [fit(line.text, width, LINE, line.font) for line in wrapped(text, width, Font.SMALL, True)]
    room = (height + 1) // (LINE + 1)
    if len(lines) > room:
        lines = [*lines[: room - 1], shortened(lines[room - 1].text, width, Font.SMALL)] if room else []
    return stacked(lines)


@lru_cache(maxsize=64)
def banner(text: str, width: int, height: int) -> Block:
    """The one thing that matters, on one line. Only what cannot be 24 rows high is wrapped and shrunk."""
    lines = (measure(text, font) for font in BANNER)
    line = next((line for line in lines if line.width <= width and line.height <= height), None)
    return stacked([line]) if line else flow(text, width, height, Font.LARGE)


def balanced(text: str, block: Block) -> Block:
    """The same two lines, broken nearer the middle so that no word is left on its own."""
    narrower = stacked(list(wrapped(text, block.width - 1, block.lines[0][1].font)))
    better = len(narrower.lines) == 2 and narrower.width < block.width and narrower.height <= block.height
    return balanced(text, narrower) if better else block


@lru_cache(maxsize=512)
def letter(character: str, font: Font) -> Image.Image:
    glyph = typeface(font, character.isascii()).glyphs[character]
    return Image.frombytes("1", (glyph.width, glyph.rise + glyph.drop), glyph.bits)


@lru_cache(maxsize=256)
def pixels(line: TextLine) -> Image.Image:
    face = typeface(line.font, line.text.isascii())
    image = Image.new("1", (line.width, line.height))
    x = 0
    for character in line.text:
        glyph = face.glyphs[character]
        if glyph.bits:
            image.paste(letter(character, line.font), (x, line.rise - glyph.rise))
        x += glyph.width + face.gap
    return image
