"""A rule set as a form: its fields, their texts, and the rules that some texts make."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from pathlib import Path
from typing import Any

from appliance.display.names import why_unshowable
from rules.record import Record
from rules.rule_writer import keys_of
from rules.rulefile import TomlTable, playable_rules
from rules.ruleset import MOST_DICE, MOST_FOULS, MOST_POINTS, RuleSet
from rules.userfile import BadFile

FACES = ("ones", "twos", "threes", "fours", "fives", "sixes")
_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+"


class FieldKind(StrEnum):
    NUMBER = auto()
    NUMBER_OR_ALL = auto()
    NUMBERS = auto()
    TEXT = auto()
    SWITCH = auto()
    CHOICE = auto()


class Field(Record, frozen=True):
    key: str  # as in a rule file, with a number for a place in a list
    label: str
    kind: FieldKind = FieldKind.NUMBER
    choices: Mapping[str, str] = {}


class BadField(Exception):
    """Its text says what is wrong, in the form's own words."""

    def __init__(self, cause: str, key: str = "") -> None:
        super().__init__(cause)
        self.key = key


def _choice(key: str, label: str, **choices: str) -> Field:
    return Field(
        key, label, FieldKind.CHOICE, {name.replace("_", "-"): text for name, text in choices.items()}
    )


def _award(key: str, occasion: str, *more: Field) -> Iterator[Field]:
    yield Field(f"hits.{key}.count", f"How many for {occasion}")
    yield from more
    yield _choice(
        f"hits.{key}.to", "They go to", player="that player", everyone="everyone", others="the rest"
    )


ALIKE = [
    [Field(f"scoring.{name}.{count - 1}", f"{count} of face {face}") for count in range(1, MOST_DICE + 1)]
    for face, name in enumerate(FACES, start=1)
]
FOULS = [
    [
        Field(f"fouls.{place}.name", "Foul's name", FieldKind.TEXT),
        Field(f"fouls.{place}.means", "What happened", FieldKind.TEXT),
        Field(f"fouls.{place}.is_zonk", "Counts as no score", FieldKind.SWITCH),
        Field(f"fouls.{place}.any_time", "Can be called out of turn", FieldKind.SWITCH),
    ]
    for place in range(MOST_FOULS)
]
SECTIONS = {
    "Winning": [
        Field("ending.target", "Play to"),
        _choice(
            "ending.finish",
            "Reaching it",
            last_round="starts a last round",
            first="wins",
            exact="wins if exact",
            rounds="does not: play rounds",
        ),
        _choice("ending.overshoot", "If exact, a bank past it", stands="stands", loses_turn="loses the turn"),
        Field("ending.over", "If it stands, win by passing"),
        Field("ending.rounds", "Rounds"),
        Field("ending.instant_win.alike", "So many alike win at once"),
        Field("ending.instant_win.face", "Only of this face"),
    ],
    "Scoring": [
        Field("dice", "Dice"),
        *(
            Field(f"scoring.straights.{run}", f"Straight {run[0]} to {run[-1]}")
            for run in ("12345", "23456", "123456")
        ),
        Field("scoring.full_house", "Full house"),
        Field("scoring.three_pairs", "Three pairs"),
        Field("scoring.four_and_pair", "Four and a pair"),
        Field("scoring.two_triples", "Two triples"),
        Field("scoring.nothing", "Nothing from all the dice"),
    ],
    "Banking": [
        Field("banking.opening", "Least for a first bank"),
        Field("banking.minimum", "Least for any bank"),
        Field("banking.dice_held", "Dice held to bank"),
        Field("banking.dice_held_after_limbo", "Dice held, after a limbo"),
        Field("banking.must_hold_all", "If every die scores, hold them all", FieldKind.SWITCH),
        Field("banking.must_hold_scoring", "Hold every die that scores", FieldKind.SWITCH),
        Field("banking.must_roll_limbo", "No banking in limbo", FieldKind.SWITCH),
    ],
    "No score": [
        Field("bust", "What it is called", FieldKind.TEXT),
        Field("penalty.points", "Penalty: points, or all", FieldKind.NUMBER_OR_ALL),
        Field("penalty.zonks", "After this many in a row"),
    ],
    "Hits": [
        Field("hits.enabled", "Play with hits", FieldKind.SWITCH),
        Field("hits.name", "What one is called", FieldKind.TEXT),
        Field("hits.plural", "And two, if not with an s", FieldKind.TEXT),
        *_award("entering", "a first bank"),
        *_award("marker", "each marker", Field("hits.marker.every", "A marker every")),
        *_award("halfway", "halfway", Field("hits.halfway.at", "Halfway is")),
        *_award("magic", "a magic total", Field("hits.magic.totals", "Magic totals", FieldKind.NUMBERS)),
        *_award(
            "zonks",
            "no score",
            Field("hits.zonks.every", "Every so many times"),
            Field("hits.zonks.in_a_row", "Only in a row", FieldKind.SWITCH),
        ),
    ],
    "Starting": [
        _choice(
            "start.roll",
            "First up",
            highest_die="highest die",
            lowest_die="lowest die",
            best_throw="best throw",
        ),
        _choice("start.order", "Then", around="round the table", ranked="in order of the roll"),
        _choice("start.direction", "Play goes", clockwise="clockwise", anticlockwise="anticlockwise"),
        _choice("start.nicknames", "You name", own="yourself", left="the one on your left"),
    ],
}
_FIELDS = {field.key: field for group in (*SECTIONS.values(), *ALIKE, *FOULS) for field in group}
_ON_THE_GLASS = re.compile(r"bust|hits\.(name|plural)|fouls\.\d+\.means")


def texts_of(rules: RuleSet) -> dict[str, str]:
    keys = _editable(rules)
    return {key: _written(_at(keys, key)) for key in _FIELDS}


def rules_from(texts: Mapping[str, str], base: RuleSet, name: str) -> RuleSet:
    """What the form has no field for, such as an odd straight, comes from `base`. Raises BadField."""
    keys, as_filled = _editable(base) | {"name": name}, texts_of(base)
    for key in _FIELDS.keys() & texts.keys():
        section, _, last = key.rpartition(".")
        if texts[key] != as_filled[key]:  # what a file has stays good, even if it could not be typed here
            _at(keys, section)[last] = _read(_FIELDS[key], " ".join(texts[key].split()))
    try:
        return playable_rules(Path(name), _tidied(keys))
    except BadFile as error:
        raise _in_the_forms_words(error.cause) from None


def _editable(rules: RuleSet) -> TomlTable:
    """Lists become tables with a key for every place, so that each field has one."""
    keys = keys_of(rules)
    for name in FACES:
        keys["scoring"][name] = _by_place(keys["scoring"][name], MOST_DICE, 0)
    keys["fouls"] = {place: {**foul} for place, foul in _by_place(keys["fouls"], MOST_FOULS, {}).items()}
    return keys


def _by_place(items: list[Any], places: int, blank: object) -> dict[str, Any]:
    return {str(place): item for place, item in enumerate([*items, *[blank] * (places - len(items))])}


def _tidied(keys: TomlTable) -> TomlTable:
    scoring = keys["scoring"]
    for name in FACES:
        points = list(scoring[name].values())
        scoring[name] = points[: max((place for place, each in enumerate(points, 1) if each), default=0)]
    scoring["straights"] = {run: points for run, points in scoring["straights"].items() if points}
    fouls = (foul for foul in keys["fouls"].values() if foul.get("name") or foul.get("means"))
    return keys | {
        "fouls": [foul | {"name": foul.get("name", "").lower().replace(" ", "-")} for foul in fouls]
    }


def _at(keys: Any, key: str) -> Any:
    for step in filter(None, key.split(".")):
        keys = keys.get(step)
    return keys


def _written(value: object) -> str:
    if isinstance(value, tuple | list):
        return " ".join(map(str, value))
    return "on" if value is True else str(value or "")


def _read(field: Field, text: str) -> object:
    match field.kind:
        case FieldKind.SWITCH:
            return bool(text)
        case FieldKind.TEXT | FieldKind.CHOICE:
            if _ON_THE_GLASS.fullmatch(field.key) and (cause := why_unshowable(text)):
                raise BadField(f"{field.label}: {cause}", field.key)
            return text
        case FieldKind.NUMBER_OR_ALL if text.lower() == "all":
            return "all"
        case FieldKind.NUMBERS if not re.search(r"[^\d ,;]|\d{10}", text):
            return [int(number.replace(",", "")) for number in re.findall(_NUMBER, text)]
        case FieldKind.NUMBER | FieldKind.NUMBER_OR_ALL if len(text) < 12 and re.fullmatch(
            f"({_NUMBER})?", text
        ):
            if (number := int(text.replace(",", "") or 0)) > MOST_POINTS:
                raise BadField(f"{field.label}: must be at most {MOST_POINTS:,}", field.key)
            return number
        case _:
            raise BadField(f"{field.label}: write whole numbers, such as 1500, not {text[:20]!r}", field.key)


def _in_the_forms_words(cause: str) -> BadField:
    if located := re.match(r"([\w.]+)(?: \(entry (\d+)\))?: (.*)", cause):
        key, entry, rest = located.groups()
        place = int(entry or 1) - 1
        meant = (key, f"{key}.{place}", f"{key}.{place}.name", key.replace("fouls", f"fouls.{place}"))
        if field := next(filter(None, map(_FIELDS.get, meant)), None):
            return BadField(f"{field.label}: {rest}", field.key)
    named = re.sub(
        r"\b\w+\.\w+\b", lambda key: f'"{_FIELDS[key[0]].label}"' if key[0] in _FIELDS else key[0], cause
    )
    return BadField(named[:1].upper() + named[1:])
