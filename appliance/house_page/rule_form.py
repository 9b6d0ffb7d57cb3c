"""A rule set as the texts of a form, and the rules that some texts make."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from appliance.display.names import why_unshowable
from appliance.house_page.rule_fields import ALIKE_KEYS, FIELDS, Field, FieldKind
from rules.playable import Flaw, why_unplayable
from rules.rule_writer import keys_of
from rules.rulefile import TomlTable
from rules.ruleset import MOST_DICE, MOST_FOULS, RuleSet, label_of
from rules.ruleset.fouls import LONGEST_FOUL_NAME, is_foul_name

Texts = Mapping[str, str]

_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+"
_DEFAULTS = keys_of(RuleSet("defaults"))
_FOLLOWERS = [field for field in FIELDS.values() if field.key.if_blank and field.kind is FieldKind.NUMBER]


class BadField(Exception):
    """Its text says what is wrong, in the form's own words."""

    def __init__(self, cause: str, key: str = "") -> None:
        super().__init__(cause)
        self.key = key


def texts_of(rules: RuleSet) -> dict[str, str]:
    """A field that is out of sight has its usual value ready, for when a choice brings it out.

    A number that follows from others is left empty until someone sets it, so that it goes on following.
    """
    texts, keys = _written_out(rules), keys_of(rules)
    for name, field in FIELDS.items():
        follows = field.key.if_blank if field in _FOLLOWERS else None
        if field.key.usual or follows:
            value = _at(keys, name)
            if not _matters(field, texts) and value == _at(_DEFAULTS, name):
                texts[name] = written(field.key.usual)
            elif follows:
                texts[name] = "" if value == follows(keys) else str(value)
    return texts


def followers_of(rules: RuleSet) -> dict[str, str]:
    """What each of those numbers has come to, for its field to show."""
    return {field.name: f"{_at(keys_of(rules), field.name):,}" for field in _FOLLOWERS}


def rules_from(typed: Texts, base: RuleSet, name: str) -> RuleSet:
    """What the form has no field for, such as an odd straight, comes from `base`. Raises BadField."""
    keys, in_the_base = _editable(base) | {"name": name}, _written_out(base)
    texts = texts_of(base) | {each: " ".join(text.split()) for each, text in typed.items()}
    for field in sorted(FIELDS.values(), key=_FOLLOWERS.__contains__):
        section, _, last = field.name.rpartition(".")
        beside, text = _at(keys, section), texts[field.name]
        if not _matters(field, texts):
            if field.key.clears:
                beside[last] = _at(_DEFAULTS, field.name)
        elif not text and field.key.if_blank:
            beside[last] = field.key.if_blank(keys)
        elif text.split() != in_the_base[field.name].split():  # a file may have what cannot be typed here
            beside[last] = _read(field, text)
    rules = msgspec.convert(_tidied(keys), RuleSet)
    if flaw := why_unplayable(rules):
        raise _in_the_forms_words(flaw, keys)
    if _late_halfway(rules) not in (None, _late_halfway(base)):  # a file that has one plays on as it is
        cause = f"Halfway must come before {rules.ending.target:,}. Write less, or leave it empty."
        raise BadField(cause, "hits.halfway.at")
    return rules


def _late_halfway(rules: RuleSet) -> tuple[int, int] | None:
    halfway, ending = rules.hits.halfway, rules.ending
    is_late = rules.hits.enabled and halfway.count and not ending.rounds and halfway.at >= ending.target
    return (halfway.at, ending.target) if is_late else None


def written(value: object) -> str:
    if isinstance(value, tuple | list):
        return " ".join(map(str, value))
    return "on" if value is True else str(value or "")


def _written_out(rules: RuleSet) -> dict[str, str]:
    keys = _editable(rules)
    return {name: written(_at(keys, name)) for name in FIELDS}


def _matters(field: Field, texts: Texts) -> bool:
    return all(texts[name] in values if values else texts[name] for name, values in field.key.when.items())


def _editable(rules: RuleSet) -> TomlTable:
    """Lists become tables with a key for every place, so that each field has one."""
    keys = keys_of(rules)
    for name in ALIKE_KEYS:
        keys["scoring"][name] = _by_place(keys["scoring"][name], MOST_DICE, 0)
    fouls = [foul | {"name": label_of(foul["name"])} for foul in keys["fouls"]]
    return keys | {"fouls": {place: {**foul} for place, foul in _by_place(fouls, MOST_FOULS, {}).items()}}


def _by_place(items: list[Any], places: int, blank: object) -> dict[str, Any]:
    return {str(place): item for place, item in enumerate([*items, *[blank] * (places - len(items))])}


def _tidied(keys: TomlTable) -> TomlTable:
    scoring = keys["scoring"]
    for name in ALIKE_KEYS:
        points = list(scoring[name].values())
        scoring[name] = points[: max((place for place, each in enumerate(points, 1) if each), default=0)]
    scoring["straights"] = {run: points for run, points in scoring["straights"].items() if points}
    return keys | {"fouls": [_named(keys["fouls"][place], place) for place in _fouls_in_use(keys)]}


def _fouls_in_use(keys: TomlTable) -> list[str]:
    """One whose name has been emptied is dropped. A new one that has no name yet is a mistake."""
    return [place for place, foul in keys["fouls"].items() if foul.get("name", foul.get("means"))]


def _named(foul: TomlTable, place: str) -> TomlTable:
    if not is_foul_name(name := foul.get("name", "").lower().replace(" ", "-")):
        cause = f"Name it in up to {LONGEST_FOUL_NAME} letters and spaces, using only A to Z."
        raise BadField(cause if name else "Name it, or empty both its boxes.", f"fouls.{place}.name")
    return foul | {"name": name}


def _at(keys: Any, name: str) -> Any:
    for step in filter(None, name.split(".")):
        keys = keys.get(step)
    return keys


def _read(field: Field, text: str) -> object:
    try:
        if field.kind is not FieldKind.CHOICE:
            return _within(field.limits, text)
        if text not in (choices := {written(choice): choice for choice in field.key.choices}):
            raise ValueError("Choose one from the list.")
        return choices[text]
    except ValueError as slip:
        raise BadField(str(slip), field.name) from None


def _within(limits: inspect.Type, text: str) -> object:
    """Raises ValueError, which says what to write instead."""
    match limits:
        case inspect.IntType(ge=int(least), le=int(most)):
            is_a_number = len(text) < 12 and re.fullmatch(f"({_NUMBER})?", text)
            if not (is_a_number and least <= (number := int(text.replace(",", "") or 0)) <= most):
                raise ValueError(f"Write a whole number {f'from {least:,}' if least else 'up'} to {most:,}.")
            return number
        case inspect.UnionType(types=(points, _)):
            return "all" if text.lower() == "all" else _within(points, text)
        case inspect.VarTupleType(item_type=item, max_length=int(most)):
            if re.search(r"[^\d ,;]", text) or len(numbers := re.findall(_NUMBER, text)) > most:
                raise ValueError(f"Write up to {most} whole numbers, such as 4200 5150.")
            return [_within(item, number) for number in numbers]
        case inspect.StrType(max_length=int(most)):
            if cause := f"Use up to {most} letters." if len(text) > most else why_unshowable(text):
                raise ValueError(cause)
            return text
        case inspect.BoolType():
            return bool(text)
        case _:
            return text


def _in_the_forms_words(flaw: Flaw, keys: TomlTable) -> BadField:
    if foul := re.fullmatch(r"fouls\.(\d+)\.name", flaw.key):  # the form may have gaps between its fouls
        place = _fouls_in_use(keys)[int(foul[1])]
        return BadField("That name is taken. Choose another.", f"fouls.{place}.name")
    cause = re.sub(r"\b[a-z_]+(\.[a-z_]+)+", lambda name: f"“{FIELDS[name[0]].key.label}”", flaw.cause)
    return BadField(f"{cause[0].upper()}{cause[1:]}.", flaw.key)
