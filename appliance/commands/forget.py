"""`zonk forget`: deleting games for good."""

import shutil
from contextlib import closing
from pathlib import Path

import click

from appliance.commands.options import data_dir_option
from appliance.commands.stored import chosen_game, explaining_faults, game_argument, no_games, reading
from appliance.config.folders import Folders
from appliance.journal import forgetting, past_games
from appliance.journal.database import lock, open_to_read
from appliance.journal.errors import FAULTS, is_corruption, is_disk_full


@click.command()
@data_dir_option
@click.option("--all", "everything", is_flag=True, help="Forget every game and every nickname.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@game_argument
def forget(data_dir: Path | None, everything: bool, yes: bool, number: int | None) -> None:
    """Delete one game, or all history, for good. Stop the box first."""
    if everything == (number is not None):
        raise click.UsageError("give either the number of a game or --all")
    folder = Folders(named_data=data_dir).data
    with explaining_faults(folder):
        if not forgetting.has_history(folder):
            if not everything:
                raise click.ClickException(no_games(folder))
            click.echo(no_games(folder))
            return
        with lock(folder):  # first, so that nobody confirms only to be turned away
            doomed = _all_history(folder) if number is None else _one_game(folder, number)
            if not yes:
                click.confirm(f"Forget {doomed}? This cannot be undone.", abort=True)
            _forget(folder, number)
            shutil.rmtree(Folders(named_data=folder).reviews, ignore_errors=True)
    click.echo(f"Forgot {doomed}.")


def _forget(folder: Path, number: int | None) -> None:
    try:
        if number is None:
            forgetting.forget_everything(folder)
        else:
            forgetting.forget_game(folder, number)
    except FAULTS as error:
        if not is_disk_full(error):
            raise
        raise click.ClickException(
            f"The disk is full, so nothing was forgotten. Make room in {folder}, and try again."
        ) from None


def _one_game(folder: Path, number: int) -> str:
    """Reads no game, so that a damaged one can be forgotten too."""
    with reading(folder) as database:
        chosen_game(database, folder, number)
        game = past_games.title_of(database, number).lower()
    damaged = [str(copy.relative_to(folder)) for copy in forgetting.damaged_copies_with(folder, number)]
    return f"{game}, and all of each damaged copy with its names ({', '.join(damaged)})" if damaged else game


def _all_history(folder: Path) -> str:
    try:
        with closing(open_to_read(folder)) as database:
            games = f"every game ({len(past_games.game_numbers(database)):,})"
    except FAULTS as error:
        if not is_corruption(error):
            raise
        games = "every game in the damaged database"
    copies = ", with every copy" if forgetting.kept_copies(folder) else ""
    return f"{games} and every nickname{copies}"
