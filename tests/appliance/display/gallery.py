"""Redraws the reference pictures and the gallery: `python -m tests.appliance.display.gallery`."""

from pathlib import Path

from PIL import Image, ImageOps

from appliance.display import draw
from appliance.display.fonts import Font
from appliance.display.lettering import measure, pixels
from tests.appliance.display.screens import SCREENS

REFERENCES = Path(__file__).with_name("references")
GALLERY = Path(__file__).parents[3] / "docs" / "pictures" / "gallery.png"

GLASS, GLOW, TABLE, CAPTION = "#05080c", "#d8f0ff", "#2b2f36", "#aab2bd"
BEZEL = 4
COLUMNS = 5


def enlarged(screen, scale):
    """The picture as it looks behind the panel's glass."""
    picture = ImageOps.expand(draw(screen), BEZEL).convert("L")
    return ImageOps.colorize(ImageOps.scale(picture, scale, Image.Resampling.NEAREST), GLASS, GLOW)


def gallery(screens, columns=COLUMNS, scale=2):
    across, down, margin = (128 + 2 * BEZEL + 6) * scale, (64 + 2 * BEZEL + 16) * scale, 6 * scale
    rows = -(-len(screens) // columns)
    sheet = Image.new("RGB", (columns * across + margin, rows * down + margin), TABLE)
    for index, (name, screen) in enumerate(screens.items()):
        x, y = margin + index % columns * across, margin + index // columns * down
        picture = enlarged(screen, scale)
        sheet.paste(picture, (x, y))
        caption = ImageOps.scale(pixels(measure(name, Font.SMALL)), scale, Image.Resampling.NEAREST)
        sheet.paste(CAPTION, (x, y + picture.height + 3 * scale), caption)
    return sheet


def main():
    for stale in REFERENCES.glob("*.png"):
        stale.unlink()
    for name, screen in SCREENS.items():
        draw(screen).save(REFERENCES / f"{name}.png")
    gallery(SCREENS).quantize(4).save(GALLERY, optimize=True)


if __name__ == "__main__":
    main()
