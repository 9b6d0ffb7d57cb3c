"""House rules that are still on a phone: read back, tried on a throw, and made ready to save."""

import re

from appliance.config.folders import Folders
from appliance.display.names import why_unshowable
from appliance.house_page.rule_form import BadField, followers_of, rules_from
from appliance.table.model.changes import DeleteRules, SaveRules
from appliance.table.model.house import House
from rules.explain import explain, summary
from rules.nickname import plain_form
from rules.record import Record
from rules.rule_writer import rule_file_text
from rules.ruleset import RuleSet
from rules.scoring import legal_holds, spell, wins_at_once

MOST_SAVED = 100
LONGEST_NAME = 14


class Draft(Record, frozen=True):
    base: str  # the rule set that the form was filled from
    texts: dict[str, str]
    name: str = ""
    throw: str = ""


def read_back(draft: Draft, house: House) -> dict[str, object]:
    rules = _rules(draft, house, "draft")
    return {
        "summary": summary(rules),
        "followers": followers_of(rules),
        "words": explain(rules),
        "holds": _holds(draft.throw, rules),
    }


def saving(draft: Draft, house: House, folders: Folders) -> SaveRules:
    """It may replace only the saved file that it was filled from. Raises BadField."""
    name, saved = _checked(" ".join(draft.name.split())), [path.stem for path in folders.saved_rule_files()]
    twin = next((each for each in (*house.rule_sets, *house.broken_rules) if _alike(each, name)), None)
    if twin and not (twin in saved and (twin == draft.base or twin in house.broken_rules)):
        raise BadField(f"There is a rule set called {twin} already. Choose another name", "name")
    if not twin and len(saved) >= MOST_SAVED:
        raise BadField(f"The box has {MOST_SAVED} saved rule sets. Delete one first", "name")
    return SaveRules(twin or name, rule_file_text(_rules(draft, house, twin or name)))


def deleting(name: str, folders: Folders) -> DeleteRules:
    if name not in (path.stem for path in folders.saved_rule_files()):
        raise BadField("Only rules that were saved from this page can be deleted here")
    return DeleteRules(name)


def _rules(draft: Draft, house: House, name: str) -> RuleSet:
    if not (base := house.rule_sets.get(draft.base)):
        raise BadField("The rule set that these started from has gone. Start from another")
    return rules_from(draft.texts, base, name)


def _checked(name: str) -> str:
    """It is a file's name too."""
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadField(f"Give these rules a name of up to {LONGEST_NAME} characters", "name")
    if odd := re.search(r"^[\W_]|[^\w '\u2019!&-]", name):
        raise BadField(f"A name of rules cannot have {odd[0]!r} there", "name")
    if cause := why_unshowable(name):
        raise BadField(cause, "name")
    return name


def _alike(one: str, other: str) -> bool:
    return plain_form(one) == plain_form(other)


def _holds(typed: str, rules: RuleSet) -> list[str]:
    faces = re.sub(r"[\s,]", "", typed)
    if not re.fullmatch(f"[1-6]{{0,{rules.dice}}}", faces):
        return [f"A throw is up to {rules.dice} faces, each from 1 to 6."]
    holds = [
        f"Hold {spell(hold.dice)}: {'you win!' if wins_at_once(hold.dice, rules) else f'{hold.points:,}'}"
        for hold in legal_holds(map(int, faces), rules)
    ]
    return holds or ([f"{rules.bust}! Nothing scores."] if faces else [])
