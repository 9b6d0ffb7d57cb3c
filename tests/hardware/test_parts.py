import re

import pytest

from hardware.builds import BUILDS
from hardware.drawings import FOLDER
from hardware.parts import needed
from tests.hardware.page import shopping_list, tables


@pytest.mark.parametrize("build", BUILDS, ids=str)
def test_everything_that_a_build_needs_has_a_price(build):
    assert shopping_list(build) == +needed(build)


def test_the_first_timers_list_buys_for_four_pods_with_panels():
    [build] = (build for build in BUILDS if str(build) == "four-seat, each-seat")
    bought = shopping_list(build)
    wanted = {"Panel": 4, "RJ45 socket": 8, "Resistor 1 kΩ": 13, "Capacitor 10 nF": 12, "Button lead": 12}
    assert bought.items() >= wanted.items()
    assert "Lamp board" not in bought


def test_the_trays_prices_add_up():
    page = (FOLDER / "tray.md").read_text(encoding="utf-8")
    prices = re.findall(r"^\|[^|]+\| (\d+) \|", page, re.MULTILINE)
    assert f"about **${sum(map(int, prices))}**" in page


def test_the_manual_quotes_the_cost_and_hours_of_the_suggested_hub():
    [build] = (build for build in BUILDS if str(build) == "four-seat, each-seat")
    _, summary = next(tables(build))
    dollars, hours, *_ = (row["`each-seat`"] for row in summary)
    manual = (FOLDER.parent / "docs/building.md").read_text(encoding="utf-8")
    assert f"About ${dollars} for" in manual
    assert f"About {hours} hours" in manual
