"""Rule files: the shipped sets, and house files that extend them."""

from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from rules.playable import why_unplayable
from rules.rule_folder import misnamed_files, same_name
from rules.ruleset import RuleSet
from rules.userfile import BadFile, convert, printable, read_toml

DEFAULT_RULES = "six-dice"
SHIPPED = {
    name: Path(__file__).with_name("sets") / f"{name}.toml" for name in (DEFAULT_RULES, "five-dice", "farkle")
}
LONGEST_CHAIN = 16

TomlTable = dict[str, Any]


class Misnamed(BadFile):
    """The file is there, with another ending after its own."""


def load_rules(name: str, *folders: Path) -> RuleSet:
    """A shipped set by name, or else a rule file, looked for in these folders or the working directory."""
    return load_rule_file(find_rules(name, *folders))


def find_rules(name: str, *folders: Path) -> Path:
    if shipped := SHIPPED.get(name.lower()):
        return shipped
    paths = [folder / file for folder in folders or [Path()] for file in (name, f"{name}.toml")]
    alike = (
        other for path in paths for other in sorted(path.parent.glob("*")) if same_name(other.name, path.name)
    )
    with suppress(OSError):
        for path in filter(Path.is_file, chain(paths, alike)):
            return path
        for path in paths:
            for misnamed, meant in misnamed_files(path.parent).items():
                if same_name(meant, path.name):
                    raise Misnamed(Path(name), f"was saved as {misnamed.name}; rename it to {meant}")
    raise BadFile(Path(name), f"is neither a rule file nor one of {', '.join(SHIPPED)}")


def load_rule_file(path: Path) -> RuleSet:
    if path in SHIPPED.values():  # tests prove these playable, and the proof would slow every start
        return convert(path, _shipped_keys(path), RuleSet)
    return playable_rules(path, _with_inherited(path, []))


def playable_rules(path: Path, keys: TomlTable) -> RuleSet:
    rules = convert(path, keys, RuleSet)
    if flaw := why_unplayable(rules):
        raise BadFile(path, flaw.cause)
    return rules


def is_section(key: str, value: Any) -> bool:
    """A section is inherited key by key. A list, or `straights`, is replaced whole."""
    return isinstance(value, dict) and key != "straights"


def merged(base: TomlTable, changes: TomlTable) -> TomlTable:
    keys = base | changes
    for key, change in changes.items():
        if is_section(key, change) and is_section(key, base.get(key)):
            keys[key] = merged(base[key], change)
    return keys


def _with_inherited(path: Path, heirs: list[Path]) -> TomlTable:
    lineage = [*heirs, path]
    if any(path.samefile(heir) for heir in heirs):
        raise BadFile(
            lineage[0], f"extends goes round in a loop: {' -> '.join(link.name for link in lineage)}"
        )
    if len(lineage) > LONGEST_CHAIN:
        raise BadFile(lineage[0], f"extends goes through more than {LONGEST_CHAIN} files")
    keys = {"name": printable(path.stem)[:80]} | read_toml(path)
    base = keys.pop("extends", None)
    if base is not None and not isinstance(base, str):
        raise BadFile(path, "extends: expected the name of a rule set or a file, in quotes")
    convert(path, keys, RuleSet)  # so that a mistake is blamed on the file that has it
    if base is None:
        return keys
    try:
        base_path = find_rules(base, path.parent)
    except BadFile as error:
        raise BadFile(path, f"extends {base!r}, which {error.cause}") from None
    if base_path in SHIPPED.values() and len(lineage) < LONGEST_CHAIN:
        return merged(_shipped_keys(base_path), keys)
    return merged(_with_inherited(base_path, lineage), keys)


@cache  # nearly every house file extends one of them
def _shipped_keys(path: Path) -> TomlTable:
    return _with_inherited(path, [])
