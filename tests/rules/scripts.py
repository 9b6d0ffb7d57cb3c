"""Short games for tests: a transcript's lines, with semicolons between them."""

import tomllib
from pathlib import Path

from rules.notation import read_action
from rules.referee import judge
from rules.refusals import Refusal
from rules.rulefile import SHIPPED, merged, playable_rules
from rules.transcript import replay_text
from rules.userfile import read_toml

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")


def history(script, rules="six-dice", players=2):
    lines = [f"rules {rules}", *(f"player {name}" for name in NAMES[:players]), *script.split(";")]
    return replay_text("\n".join(lines), Path("game.zonk"))


def play(script, rules="six-dice", players=2):
    return history(script, rules, players).game


def refusal(script, rules="six-dice", players=2):
    """Why the last line is refused, or None if it is not. The lines before it must be legal."""
    before, _, last = script.rpartition(";")
    verb, *words = last.split()
    ruling = judge(play(before, rules, players), read_action(verb, words))
    return str(ruling) if isinstance(ruling, Refusal) else None


def house(toml, extends="six-dice"):
    base = read_toml(SHIPPED[extends]) if extends else {}
    return playable_rules(Path("house.toml"), merged(base | {"name": "house"}, tomllib.loads(toml)))


def totals(game):
    return [player.total for player in game.players]


def hits(game):
    return [player.hits for player in game.players]


def turns(game):
    return [player.turns for player in game.players]
