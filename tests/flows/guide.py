"""Plays a short evening and keeps its screens for docs/playing.md: `python -m tests.flows.guide`."""

import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from tests.flows.box import Box
from tests.flows.seat import BANK, HOLD, ROLL

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
SETTINGS = 'nicknames = ["Sir Cough", "Moth", "Biscuit"]'
SCALE, MARGIN, GAP = 2, 8, 8


def evening(box):
    """Yields the name of a strip whenever the panel shows its next picture."""
    ann, bob, cat = box.join(1, 2, 3)
    yield "start"
    ann.tap(BANK)
    box.next_throws([6, 6, 6, 2, 3, 4], [1, 5, 2, 3, 3, 4], [5, 2, 3, 3, 4, 6])
    ann.tap(ROLL)
    bob.tap(ROLL)
    box.settle()
    yield "start"
    cat.tap(ROLL)
    box.settle()
    yield "start"

    box.next_throws([5, 5, 5, 2, 3, 4], [1, 4, 6], [1, 5, 2, 3, 4, 4], [2, 3, 4, 6])
    ann.tap(ROLL, ROLL)
    yield "turn"
    ann.tap(BANK)
    box.settle()
    yield "turn"
    ann.tap(ROLL)
    bob.tap(ROLL, ROLL)
    yield "turn"

    cat.table_list("Dice", "real")
    cat.long(HOLD)
    yield "real-dice"
    cat.tap(BANK, HOLD, ROLL, HOLD, HOLD)
    yield "real-dice"
    cat.tap(BANK)
    yield "real-dice"

    cat.tap(ROLL)
    while box.game.owing:
        cat.tap(BANK)
    bob.long(ROLL)
    yield "lists"
    bob.tap(BANK)
    bob.long(BANK)
    yield "lists"
    bob.choose("How to play")
    bob.tap(HOLD, HOLD)
    yield "lists"


def three_pods(box):
    """The same moment, at the pod of the player who is up, at another's, and at an empty one."""
    ann, bob, cat = box.start_game(3)
    box.set_total(bob, 2150)
    box.set_total(cat, 3400)
    box.next_throws([5, 5, 5, 2, 3, 4])
    ann.tap(ROLL)
    return [seat.glass for seat in (ann, bob, box.seat(4))]


def coached(box):
    ann, _ = box.start_game()
    box.knows_the_game()
    box.next_throws([1, 5, 2, 3, 3, 4], [4, 4, 4, 5, 2])
    for button in (ROLL, HOLD, ROLL):
        ann.tap(button)
        yield box.panel.picture()


def strips():
    screens = {}
    with tempfile.TemporaryDirectory() as folder:
        box = Box(Path(folder), SETTINGS)
        for name in evening(box):
            screens.setdefault(name, []).append(box.panel.picture())
        box.unplug()
    for name, setting, scene in (
        ("pods", 'panels = "each-seat"', three_pods),
        ("coach", "coach = true", coached),
    ):
        with tempfile.TemporaryDirectory() as folder:
            box = Box(Path(folder), f"{SETTINGS}\n{setting}")
            screens[name] = list(scene(box))
            box.unplug()
    return {PICTURES / f"playing-{name}.png": side_by_side(pictures) for name, pictures in screens.items()}


def side_by_side(pictures):
    large = [ImageOps.scale(picture.convert("L"), SCALE, Image.Resampling.NEAREST) for picture in pictures]
    framed = [ImageOps.colorize(ImageOps.expand(each, MARGIN), "#05070a", "#d8ecff") for each in large]
    width, height = framed[0].size
    strip = Image.new("RGBA", ((width + GAP) * len(framed) - GAP, height))
    for place, picture in enumerate(framed):
        strip.paste(picture, (place * (width + GAP), 0))
    return strip


if __name__ == "__main__":
    for path, strip in strips().items():
        strip.save(path, optimize=True)
