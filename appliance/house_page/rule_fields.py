"""The fields of the rule form, made from what each key says of itself, and the groups that they stand in."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import get_args, get_type_hints

from msgspec import inspect

from rules.record import Record, replace
from rules.ruleset import MOST_DICE, MOST_FOULS, Foul, RuleSet
from rules.ruleset.describing import Key, so_many


class FieldKind(StrEnum):
    NUMBER = auto()
    NUMBER_OR_ALL = auto()
    NUMBERS = auto()
    TEXT = auto()
    SWITCH = auto()
    CHOICE = auto()


class Field(Record, frozen=True):
    name: str  # its key in a rule file, with a number for a place in a list
    key: Key  # whose `when` has whole names, and all the conditions of the tables that it is in
    limits: inspect.Type

    @property
    def kind(self) -> FieldKind:
        kinds = {
            inspect.IntType: FieldKind.NUMBER,
            inspect.UnionType: FieldKind.NUMBER_OR_ALL,
            inspect.VarTupleType: FieldKind.NUMBERS,
            inspect.StrType: FieldKind.TEXT,
            inspect.BoolType: FieldKind.SWITCH,
        }
        return FieldKind.CHOICE if self.key.choices else kinds[type(self.limits)]


class Group(Record, frozen=True):
    title: str
    is_open: bool
    note: str
    fields: list[Field]
    alike: list[list[Field]]  # a table of points, by face
    fouls: list[list[Field]]


ALIKE_KEYS = ("ones", "twos", "threes", "fours", "fives", "sixes")

# A field stands at the first of these names that it begins with, so a new key turns up with its section.
_OPEN = {
    "How long a game": ("ending.finish", "ending.target", "ending.rounds", "ending.overshoot", "ending"),
    "Getting in": ("banking.opening",),
    "What scores": ("scoring.straights.123456", "scoring.three_pairs", "scoring.two_triples"),
    "Hits": ("hits.enabled", "hits.name"),
}
_FOLDED = {
    "More that scores": ("scoring",),
    "Dice and banking": ("dice", "banking"),
    "Turns with no score": ("bust", "penalty.points", "penalty"),
    "Earning hits": ("hits",),
    "Fouls": ("fouls",),
    "Who starts": ("start",),
}
_NOTES = {
    "What scores": "Points for one throw, or empty for none. 1s, 5s and triples are in “More that scores”.",
    "Fouls": "A foul costs a turn, and the table calls it. To drop one, empty its name.",
}


def _fields_of(record: type, section: str = "", outer: Key | None = None) -> Iterator[Field]:
    for name, hint in get_type_hints(record, include_extras=True).items():
        key = next((each for each in get_args(hint) if isinstance(each, Key)), None)
        if key:
            when = {section + other: values for other, values in key.when.items()}
            label = key.label.format(outer.label) if outer else key.label
            key = replace(key, label=label, when={**outer.when, **when} if outer else when)
        yield from _fields_at(section + name, key, inspect.type_info(hint))


def _fields_at(name: str, key: Key | None, limits: inspect.Type) -> Iterator[Field]:
    """A list or a table of points has a field for each place in it."""
    match limits:
        case inspect.StructType(cls=record):
            yield from _fields_of(record, f"{name}.", key)
        case inspect.VarTupleType(item_type=inspect.StructType()):
            yield from (
                field for place in range(MOST_FOULS) for field in _fields_of(Foul, f"{name}.{place}.")
            )
        case inspect.VarTupleType(item_type=points) if (face := name.removeprefix("scoring.")) in ALIKE_KEYS:
            for place in range(MOST_DICE):
                label = so_many(place + 1, ALIKE_KEYS.index(face) + 1).capitalize()
                yield Field(f"{name}.{place}", Key(label), points)
        case inspect.DictType(value_type=points) if key:
            for run, words in key.choices.items():
                yield Field(f"{name}.{run}", Key(key.label.format(words)), points)
        case _ if key:
            yield Field(name, key, limits)
        case _:
            pass


def _grouped(fields: Mapping[str, Field]) -> Iterator[Group]:
    left = dict(fields)

    def take(start: str) -> list[Field]:
        return [left.pop(name) for name in list(left) if f"{name}.".startswith(f"{start}.")]

    for title, starts in (_OPEN | _FOLDED).items():
        alike = [take(f"scoring.{face}") for face in ALIKE_KEYS if "scoring" in starts]
        fouls = [take(f"fouls.{place}") for place in range(MOST_FOULS) if "fouls" in starts]
        rest = [field for start in starts for field in take(start)]
        yield Group(title, title in _OPEN, _NOTES.get(title, ""), rest, alike, fouls)


FIELDS = {field.name: field for field in _fields_of(RuleSet)}
GROUPS = list(_grouped(FIELDS))
