"""The scoresheet in HTML."""

from collections.abc import Mapping
from pathlib import Path

from markupsafe import Markup

from appliance.sheets.chart import charts
from appliance.sheets.sheet import sheet_of, standing
from appliance.web.templates import TEMPLATES, render
from rules.history import History
from rules.strategy.review import Verdict

SHEET_CSS = Path(__file__).with_name("templates") / "sheet.css"


def compile_templates() -> None:
    """So that the first download does not wait for it."""
    for file in SHEET_CSS.parent.iterdir():
        TEMPLATES.get_template(f"sheets/templates/{file.name}")


def sheet_fragment(history: History | None) -> str:
    """The notebook page alone, for a page that loads SHEET_CSS."""
    return render("sheets/templates/sheet.html", sheet=history and sheet_of(history))


def story_fragment(history: History, verdicts: Mapping[int, Verdict]) -> str:
    """The charts, the decisions that they mark, and the notebook page."""
    drawn = charts(history, verdicts)
    return render(
        "sheets/templates/story.html", sheet=sheet_of(history), charts=drawn, is_reviewed=bool(verdicts)
    )


def souvenir_page(history: History, title: str, verdicts: Mapping[int, Verdict]) -> str:
    """A whole page that needs no other file."""
    heading = standing(history.game) if history.game.over else "An unfinished game"
    story = Markup(story_fragment(history, verdicts))
    return render("sheets/templates/souvenir.html", title=title, heading=heading, story=story)
