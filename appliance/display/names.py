"""Whether a new name would show on the glass, as itself and as nobody else."""

import unicodedata
from collections.abc import Iterable

from appliance.display.fonts import MISSING, PAUSE, Font, typeface
from appliance.display.lettering import measure, pixels
from rules.nickname import plain_form

_FONTS = (Font.NARROW, Font.SMALL, Font.TEXT, Font.SLIM, Font.HEADING)  # in which names stand together


def why_unshowable(name: str, others: Iterable[str] = ()) -> str | None:
    for character in name:
        if not character.isprintable():
            return "That name has an invisible character in it. Try typing it afresh"
        letter = unicodedata.normalize("NFD", character)[0]  # the screen drops any accent that it lacks
        is_accent = unicodedata.combining(character) and character != name[0]
        if not (is_accent or letter in typeface(Font.SLIM, False).glyphs) or letter in (MISSING, PAUSE):
            return f"The box's screen cannot show {character}. Try Latin, Greek or Cyrillic letters"
    for other in others:
        if plain_form(other) != plain_form(name) and any(_look_alike(name, other, f) for f in _FONTS):
            return f"On the box that would look just like {other}"
    return None


def _look_alike(one: str, other: str, font: Font) -> bool:
    ours, theirs = measure(one, font), measure(other, font)
    return ours.width == theirs.width and pixels(ours) == pixels(theirs)
