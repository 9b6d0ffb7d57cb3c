"""The scoresheet as CSV."""

import csv
import io
import re

from appliance.sheets.sheet import Cell, CellKind, Sheet
from rules.ending import won_with

FORMULA_SIGNS = ("=", "+", "-", "@")
# Where decimals have commas, a spreadsheet starts a new cell at each semicolon, whatever the quotes say.
_FORMULA = re.compile(rf"""(?:^|(?<=;))(?=[\s"]*[{re.escape("".join(FORMULA_SIGNS))}])""")


def sheet_csv(sheet: Sheet) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Round", *(_as_text(player.name) for player in sheet.game.players)])
    writer.writerows([row.round, *map(_written, row.cells)] for row in sheet.rows)
    writer.writerows([_as_text(tally.label), *tally.figures] for tally in sheet.tallies)
    if (game := sheet.game).won_at_once:
        how = (f"{won_with(game)} in one throw" * (each == game.winner) for each in range(len(game.players)))
        writer.writerow(["Won with", *how])
    return text.getvalue()


def _written(cell: Cell) -> str:
    """Figures lose their commas, which half the world's spreadsheets take for a decimal point."""
    text = cell.text.replace(",", "")
    if cell.kind is CellKind.CORRECTION:
        text = f"Corrected to {text.removeprefix('=')}"
    return _as_text(text + cell.stars)


def _as_text(words: str) -> str:
    """A spreadsheet would run a formula even in quotes, but not behind an apostrophe."""
    return _FORMULA.sub("'", words)
