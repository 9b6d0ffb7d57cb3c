"""Pictures to send to a panel."""

import random

from hypothesis import strategies as st
from PIL import Image

SIZE = (128, 64)
CONTROLLERS = ["ssd1309", "ssd1306", "sh1106"]
BLACK = Image.new("1", SIZE)


def noise(seed):
    return Image.frombytes("1", SIZE, random.Random(seed).randbytes(1024))


def dots(*places):
    picture = BLACK.copy()
    for place in places:
        picture.putpixel(place, 255)
    return picture


def _painted(seed, boxes):
    picture = noise(seed) if seed else BLACK.copy()
    for x, y, width, height in boxes:
        picture.paste(255, (x, y, x + width, y + height))
    return picture


# Few backgrounds, so that neighbours in a list often differ only in small places.
_boxes = st.tuples(st.integers(0, 127), st.integers(0, 63), st.integers(1, 20), st.integers(1, 20))
pictures = st.builds(_painted, st.integers(0, 2), st.lists(_boxes, max_size=5))


def same(one, other):
    return one.tobytes() == other.tobytes()
