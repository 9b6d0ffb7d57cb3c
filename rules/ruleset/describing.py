"""How a rule describes itself.

Each key carries its limits and a `Key` in its annotation, and the form is made from those. Each section has
its `readings`, which are both the box's lessons and the lines of `zonk rules`.
"""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from msgspec import Meta

from rules.record import Record

MOST_DICE = 6
SIDES = 6
MOST_POINTS = 100_000

Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
DiceCount = Annotated[int, Meta(ge=0, le=MOST_DICE)]

_PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f\u2028\u2029]*\Z"
Word = Annotated[str, Meta(max_length=10, pattern=_PRINTABLE)]
Phrase = Annotated[str, Meta(max_length=80, pattern=_PRINTABLE)]

ANY = ()  # in `Key.when`: anything but off, or 0
NUMBERS = ("no", "one", "two", "three", "four", "five", "six")


class Key(Record, frozen=True, eq=False):
    """What a player is told of a key. A table's label goes where its keys' labels have {}."""

    label: str
    help: str = ""
    choices: Mapping[Any, str] = {}  # all that it can be
    picks: Mapping[int, str] = {}  # some popular values
    when: Mapping[str, tuple[str, ...]] = {}  # it matters only while these keys beside it have these values
    usual: object = None  # offered once it starts to matter, if it has no value of its own
    clears: bool = False  # it goes back to its default once it stops mattering
    if_blank: Callable[[Mapping[str, Any]], object] | None = None  # from all the keys of the rule set


class Row(Record, frozen=True):
    label: str
    value: str
    faces: tuple[int, ...] = ()  # that a screen draws in place of the label
    unit: str = ""  # after the value, where there is room


class Reading(Record, frozen=True):
    """A rule in plain words. Its title and text fit one page of the box's screen."""

    title: str
    text: str = ""
    more: str = ""  # the small print, where there is room
    rows: tuple[Row, ...] = ()  # in place of a text


def dice_noun(count: int) -> str:
    return "die" if count == 1 else "dice"


def dice_in_words(count: int) -> str:
    return f"{count} {dice_noun(count)}"


def so_many(count: int, face: int) -> str:
    return f"a {face}" if count == 1 else f"{NUMBERS[count]} {face}s"


def counted(word: str, count: int) -> str:
    """Such as "a Zonk" or "3 Zonks"."""
    if count == 1:
        return f"{'an' if word[0].lower() in 'aeiou' else 'a'} {word}"
    return f"{count} {word}{'es' if word.endswith(('s', 'x', 'ch', 'sh')) else 's'}"


SOME_DICE = {count: dice_in_words(count) for count in range(1, MOST_DICE + 1)}
