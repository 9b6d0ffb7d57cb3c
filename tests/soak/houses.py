"""The soak's boxes: every rule set with every source of dice, and the other settings drawn by lot."""

from itertools import product
from pathlib import Path
from typing import get_args

from appliance.config.settings import OledController
from appliance.table.model.seats import DiceSource, SoundLevel
from rules.rulefile import SHIPPED

HOUSE_FILES = {
    "sunday": (Path(__file__).parents[2] / "docs/house-rules.toml").read_text(encoding="utf-8"),
    "four-dice": """
        extends = "farkle"
        dice = 4
        start = { roll = "lowest-die", direction = "anticlockwise" }
        hits = { enabled = true }
        ending = { finish = "exact", target = 3000, over = 4000 }
    """,
    "rounds": """
        extends = "six-dice"
        banking.must_hold_scoring = true
        ending = { finish = "rounds", rounds = 8 }
    """,
}
# The tables that keep their own score know only banks and Zonks, so these are for the rough games alone.
SUDDEN_ENDINGS = {
    "exact": """
        extends = "six-dice"
        [ending]
        finish = "exact"
        target = 3000
        overshoot = "loses-turn"
        instant_win = { alike = 4, face = 1 }
    """,
    "lucky": """
        extends = "five-dice"
        ending = { finish = "rounds", rounds = 12, instant_win = { alike = 4 } }
    """,
}
RULES = (*SHIPPED, *HOUSE_FILES)
TABLES = list(product(RULES, DiceSource))
ROUGH_TABLES = [*TABLES, *product(SUDDEN_ENDINGS, DiceSource)]


def furnish(folder, rules, dice, port="unused"):
    """Puts any house rule file in the folder, and gives the settings that choose these rules and dice."""
    if text := (HOUSE_FILES | SUDDEN_ENDINGS).get(rules):
        (folder / f"{rules}.toml").write_text(text, encoding="utf-8")
    tray = f'tray.port = "{port}"' if dice == DiceSource.TRAY else ""
    return f'rules = "{rules}"\ndice = "{dice}"\n{tray}'


def other_settings(random):
    return f"""
        wiring = "{random.choice(["six-seat"] * 3 + ["four-seat"])}"
        sound = "{random.choice(list(SoundLevel))}"
        {random.choice(["", "", "space_after = 20"])}
        panel.controller = "{random.choice(get_args(OledController))}"
    """
