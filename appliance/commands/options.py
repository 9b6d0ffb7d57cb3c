"""Options that several commands share."""

from pathlib import Path

import click

settings_option = click.option(
    "--settings",
    "settings_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    envvar="ZONK_SETTINGS",
    help="The settings file. House rule files lie beside it.",
)
data_dir_option = click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    metavar="DIR",
    envvar="ZONK_DATA_DIR",
    help="The folder where games are kept.",
)
rules_option = click.option("--rules", "rules_name", metavar="NAME|FILE", help="A rule set or a rule file.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
