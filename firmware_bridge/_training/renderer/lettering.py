"""Draws the numerals on dice, and the print on other things, in many typefaces."""

from cmath import rect
from functools import cache
from math import pi
from random import Random

import cv2
import msgspec
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from firmware_bridge.camera.picture import Picture

# By Debian package. Pillow finds each file among the system's fonts.
TYPEFACES = {
    "fonts-b612": ["B612-Regular.otf", "B612-Bold.otf"],
    "fonts-cabin": ["Cabin-Regular.otf", "Cabin-Bold.otf"],
    "fonts-comic-neue": ["ComicNeue-Bold.otf"],
    "fonts-dejavu-core": ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf"],
    "fonts-league-spartan": ["LeagueSpartan-Regular.otf", "LeagueSpartan-Bold.otf"],
    "fonts-open-sans": ["OpenSans-Regular.ttf", "OpenSans-Bold.ttf", "OpenSans-CondBold.ttf"],
    "fonts-quicksand": ["Quicksand-Medium.ttf", "Quicksand-Bold.ttf"],
    "fonts-urw-base35": [
        "C059-Roman.otf",
        "C059-Bold.otf",
        "NimbusMonoPS-Bold.otf",
        "NimbusRoman-Bold.otf",
        "NimbusSans-Regular.otf",
        "NimbusSans-Bold.otf",
        "NimbusSansNarrow-Bold.otf",
        "P052-Bold.otf",
        "URWBookman-Demi.otf",
        "URWGothic-Book.otf",
        "URWGothic-Demi.otf",
    ],
}
_FILES = [file for files in TYPEFACES.values() for file in files]
_SIDE, _HEIGHT = 80, 40  # Of a glyph's square, and of a numeral in it, in pixels.


class Lettering(msgspec.Struct, frozen=True):
    typeface: str
    weight: int  # pixels added round each stroke
    six_mark: str  # what tells a 6 from a 9: "_", "." or nothing
    stretch: float
    slant: float
    turn: complex

    def ink(self, texts: list[str], which: Picture, places: Picture) -> tuple[Picture, Picture]:
        """How much ink `texts[which]` has at each place, and the slope into its groove.

        Places are from the text's middle, in the height of a numeral.
        """
        glyphs = np.stack([_glyph(self.typeface, self.weight, text, self.six_mark) for text in texts])
        upright = places * (_HEIGHT / self.turn)
        across, down = (upright.real + self.slant * upright.imag) / self.stretch, upright.imag
        x, y = (np.clip(each + _SIDE / 2, 0, _SIDE - 1).astype(int) for each in (across, down))
        ink, along_x, along_y = glyphs[which, y, x].T
        return ink, (along_x + 1j * along_y) * self.turn


def lettering(chance: Random) -> Lettering:
    return Lettering(
        typeface=chance.choice(_FILES),
        weight=chance.choice([0, 0, 0, 1]),
        six_mark=chance.choice(["", "_", "."]),
        stretch=chance.triangular(0.8, 1.2),
        slant=chance.uniform(0.1, 0.25) * (chance.random() < 0.08),
        turn=rect(1, pi / 4 if chance.random() < 0.08 else chance.gauss(0, 0.02)),
    )


@cache
def font(typeface: str) -> ImageFont.FreeTypeFont:
    try:
        sized = ImageFont.truetype(typeface, 100)
    except OSError:
        raise FileNotFoundError(f"there is no font {typeface}: apt install {' '.join(TYPEFACES)}") from None
    _, top, _, bottom = sized.getbbox("3")
    return sized.font_variant(size=100 * _HEIGHT / (bottom - top))


@cache
def _glyph(typeface: str, weight: int, text: str, six_mark: str) -> Picture:
    """Its ink, and how that changes across and down, with the ink in the middle."""
    sheet = Image.new("L", (_SIDE, _SIDE))
    pen = ImageDraw.Draw(sheet)
    pen.text((_SIDE / 2, _SIDE / 2), text, 255, font(typeface), "mm", stroke_width=weight)
    left, top, right, bottom = sheet.getbbox() or (0, 0, 0, 0)
    if text == "6" and six_mark == "_":
        pen.rectangle((left, bottom + 3, right, bottom + 6 + weight), 255)
        bottom += 4
    elif text == "6" and six_mark == ".":
        pen.circle((right + 5, bottom - 4), 3.5 + weight, 255)
    shift = np.array([[1, 0, (_SIDE - left - right) / 2], [0, 1, (_SIDE - top - bottom) / 2]])
    ink = cv2.warpAffine(np.asarray(sheet, np.float32) / 255, shift, sheet.size)
    down, across = np.gradient(4 * cv2.GaussianBlur(ink, (0, 0), 1.5))
    return np.dstack([cv2.GaussianBlur(ink, (0, 0), 0.7), across, down])
