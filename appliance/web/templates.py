"""The pages' templates, named by their paths under `appliance/`. Each escapes what it is given."""

from pathlib import Path

import jinja2

THEME_CSS = Path(__file__).with_name("theme.css")

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters["points"] = "{:,}".format


def render(template: str, **values: object) -> str:
    return TEMPLATES.get_template(template).render(values)
