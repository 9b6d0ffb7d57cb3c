"""`zonk games`, `sheet`, `export` and `records`, which only read, and so are safe during a game."""

from pathlib import Path

import click

from appliance.commands.options import data_dir_option
from appliance.commands.stored import chosen_game, game_argument, no_games, reading
from appliance.config.folders import Folders
from appliance.journal.loading import read_match
from appliance.journal.past_games import (
    all_feats,
    games_played,
    latest_bust,
    list_games,
    title_of,
)
from appliance.sheets.sheet import sheet_of
from appliance.sheets.spreadsheet import sheet_csv
from rules.feats import honours
from rules.history import History

STDOUT = "-"


@click.command()
@data_dir_option
def games(data_dir: Path | None) -> None:
    """List the games that have been played, the latest last."""
    folder = Folders(named_data=data_dir).data
    with reading(folder) as database:
        listings = list_games(database)
    if not listings:
        click.echo(no_games(folder))
        return
    rows = [("Game", "Started", "Rules", "Result")]
    rows += [(str(game.number), game.started, game.rules, game.outcome) for game in listings]
    width = max(len(rules) for _, _, rules, _ in rows)
    for number, when, rules, outcome in rows:
        click.echo(f"{number:>4}  {when:<16}  {rules:<{width}}  {outcome}")


@click.command()
@data_dir_option
@click.option("--csv", "csv_file", is_flag=False, flag_value=STDOUT, metavar="[FILE]", help="Write CSV.")
@click.option(
    "--html",
    "html_file",
    is_flag=False,
    flag_value=STDOUT,
    metavar="[FILE]",
    help="Write a page with a chart.",
)
@game_argument
def sheet(data_dir: Path | None, csv_file: str | None, html_file: str | None, number: int | None) -> None:
    """Print the scoresheet of a game, by default the latest.

    Without a FILE, --csv and --html write to standard output.
    """
    for option, file in (("--csv", csv_file), ("--html", html_file)):
        if file and file.isdecimal():
            raise click.UsageError(f"the game's number goes first: zonk sheet {file} {option}")
    if csv_file is not None and csv_file == html_file:
        raise click.UsageError("--csv and --html need a file each")
    history, title = _load(data_dir, number)
    if csv_file is not None:
        # Excel reads a file as UTF-8 only if it has a byte-order mark.
        _write(csv_file, sheet_csv(sheet_of(history)).encode("utf-8" if csv_file == STDOUT else "utf-8-sig"))
    if html_file is not None:
        from appliance.sheets.page import souvenir_page
        from appliance.sheets.reviews import review_now

        _write(html_file, souvenir_page(history, title, review_now(history)).encode())
    if csv_file is None and html_file is None:
        from appliance.sheets.terminal import print_sheet

        print_sheet(sheet_of(history), title)


@click.command()
@data_dir_option
@game_argument
def export(data_dir: Path | None, number: int | None) -> None:
    """Print a game, by default the latest, as a transcript for `zonk replay`."""
    from rules.transcript import write_transcript

    history, _ = _load(data_dir, number)
    _write(STDOUT, write_transcript(history).encode())


@click.command()
@data_dir_option
def records(data_dir: Path | None) -> None:
    """Print the hall of fame, and each regular's figures."""
    folder = Folders(named_data=data_dir).data
    with reading(folder) as database:
        played, careers, bust = games_played(database), all_feats(database), latest_bust(database)
    if not (held := honours(careers, bust)):
        click.echo("Nobody holds a record yet." if played or careers else no_games(folder))
        return
    click.secho(f"Hall of fame, after {played:,} {'game' if played == 1 else 'games'}\n", bold=True)
    width = max(16, *(len(honour.title) for honour in held))
    for honour in held:
        click.echo(f"{honour.title:<{width}} {honour.value:>7,}  {', '.join(honour.names)}")
    headings = list(careers[0].figures(bust))
    click.secho(f"\n{'  '.join(headings)}  Regular", bold=True)
    for career in sorted(careers, key=lambda career: (-len(career.games), -career.wins, career.name)):
        figures = (f"{figure:>{len(heading)}}" for heading, figure in career.figures(bust).items())
        click.echo(f"{'  '.join(figures)}  {career.name}")


def _load(data_dir: Path | None, number: int | None) -> tuple[History, str]:
    """A game and its title."""
    folder = Folders(named_data=data_dir).data
    with reading(folder) as database:
        number = chosen_game(database, folder, number)
        return read_match(database, number).history, title_of(database, number)


def _write(file: str, content: bytes) -> None:
    if file == STDOUT:
        click.echo(content, nl=False)
        return
    try:
        Path(file).write_bytes(content)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}") from None
