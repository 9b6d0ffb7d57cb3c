"""`zonk score`: what a throw is worth."""

import json
from pathlib import Path

import click

from appliance.commands.options import data_dir_option, json_option, rules_option, settings_option
from appliance.config.folders import Folders
from rules.notation import read_dice
from rules.scoring import legal_holds, spell, wins_at_once


@click.command()
@rules_option
@settings_option
@data_dir_option
@json_option
@click.argument("throw", metavar="FACES...", nargs=-1, required=True)
def score(
    rules_name: str | None,
    settings_file: Path | None,
    data_dir: Path | None,
    as_json: bool,
    throw: tuple[str, ...],
) -> None:
    """List the legal holds of a throw, such as 1 1 1 5 2 3 or 111523."""
    try:
        faces = read_dice(" ".join(throw).split())
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    rules = Folders(settings_file, data_dir).rules(rules_name)
    if len(faces) > rules.dice:
        raise click.UsageError(f"{rules.name} has {rules.dice} dice, and this throw has {len(faces)}")
    holds = legal_holds(faces, rules)
    if as_json:
        listed = [{"dice": hold.dice, "points": hold.points} for hold in holds]
        click.echo(json.dumps({"points": holds[0].points if holds else 0, "holds": listed}))
        return
    for hold in holds:
        left = len(faces) - len(hold.dice)
        then = "wins the game" if wins_at_once(hold.dice, rules) else f"{left} left" if left else "limbo"
        click.echo(f"{hold.points:>6,}  hold {spell(hold.dice):<12} {then}")
    if not holds:
        click.echo(f"{rules.bust}! Nothing scores.")
