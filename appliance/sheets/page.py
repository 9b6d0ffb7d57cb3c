"""The scoresheet in HTML."""

from collections.abc import Mapping
from pathlib import Path

from appliance.sheets.chart import charts
from appliance.sheets.sheet import sheet_of
from appliance.web.templates import render
from rules.history import History
from rules.strategy.review import Verdict

SHEET_CSS = Path(__file__).with_name("templates") / "sheet.css"


def sheet_fragment(history: History | None) -> str:
    """The notebook page alone, for a page that loads SHEET_CSS."""
    return render("sheets/templates/sheet.html", sheet=history and sheet_of(history))


def story_fragment(history: History, verdicts: Mapping[int, Verdict]) -> str:
    """The charts, the decisions that they mark, and the notebook page."""
    return render("sheets/templates/story.html", sheet=sheet_of(history), charts=charts(history, verdicts))


def souvenir_page(history: History, title: str, verdicts: Mapping[int, Verdict]) -> str:
    """A whole page that needs no other file."""
    sheet = sheet_of(history)
    return render(
        "sheets/templates/souvenir.html", title=title, sheet=sheet, charts=charts(history, verdicts)
    )
