"""`zonk replay`: a transcript played through the referee."""

import json
from pathlib import Path

import click

from appliance.commands.options import json_option
from rules.scoresheet import result
from rules.transcript import replay_file


@click.command()
@json_option
@click.argument("file", type=click.Path(path_type=Path))
def replay(as_json: bool, file: Path) -> None:
    """Play a transcript through the referee and print its scoresheet."""
    history = replay_file(file)
    if as_json:
        click.echo(json.dumps(result(history.game)))
        return
    from appliance.sheets.sheet import sheet_of
    from appliance.sheets.terminal import print_sheet

    print_sheet(sheet_of(history), click.format_filename(file, shorten=True))
