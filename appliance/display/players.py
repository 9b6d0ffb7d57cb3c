"""The screens that list the players: lobby, opening roll, seat plan, scoreboard and scoresheet."""

from collections.abc import Sequence

from appliance.display.box import Box
from appliance.display.canvas import Align, Canvas
from appliance.display.fonts import Font
from appliance.display.lettering import LINE, figure, fit, measure
from appliance.display.moments import wordmark
from appliance.display.roster import LEAST_PITCH, Row, has_room, roster
from appliance.table.views import SHEET_ROWS, Lobby, OpeningRoll, Scoreboard, SeatPlan, SheetPage


def lobby(canvas: Canvas, view: Lobby, box: Box) -> None:
    joined = [(seat, name) for seat, name in enumerate(view.names, start=1) if name is not None]
    rows = [Row(name, seat=str(seat), marked=seat == view.newest) for seat, name in joined]
    half = box.width // 2 - 12
    paired = len(rows) > 4 and all(measure(row.name, Font.SMALL).width <= half for row in rows)
    depth = (len(rows) + 1) // 2 if paired else len(rows)
    if has_room(box, depth, captions=1):
        hint, box = box.cut_bottom(LINE, gap=has_room(box, depth, captions=3))
        canvas.write(view.hint, hint, Font.SMALL)
    box = captioned(canvas, view.setup, box, depth)
    if not rows:
        wordmark(canvas, box)
    elif paired:
        left, right = box.columns(2)
        roster(canvas, rows[:depth], left, Font.SMALL)
        pitch = box.height // depth
        top = right.centre(right.width, pitch * depth).cut_top(pitch * (len(rows) - depth))[0]
        roster(canvas, rows[depth:], top, Font.SMALL)
    else:
        roster(canvas, rows, box)


def opening_roll(canvas: Canvas, view: OpeningRoll, box: Box) -> None:
    rows = [Row(each.name, each.result, marked=each.awaited) for each in view.contenders]
    roster(canvas, rows, captioned(canvas, view.title, box, len(rows)))


def seat_plan(canvas: Canvas, view: SeatPlan, box: Box) -> None:
    rows = [Row(name, f"seat {figure(seat)}") for seat, name in view.places]
    roster(canvas, rows, captioned(canvas, "Move to these seats?", box, len(rows)), Font.BOLD)


def scoreboard(canvas: Canvas, view: Scoreboard, box: Box) -> None:
    rows = [
        Row(each.name, figure(each.total), marked=each.marked, owed=each.owed, sitting_out=each.sitting_out)
        for each in view.standings
    ]
    roster(canvas, rows, captioned(canvas, view.note, box, len(rows)))


def captioned(canvas: Canvas, caption: str, box: Box, rows: int) -> Box:
    """Heads the box with the caption, between dotted rules, unless that would cost a row."""
    if not caption or not has_room(box, rows, captions=1):
        return box
    head, rest = box.cut_top(LINE, gap=box.height > LINE + rows * (LEAST_PITCH + 1))
    line = fit(caption, head.width, LINE, Font.SMALL)
    canvas.place(line, head)
    if (wing := (head.width - line.width) // 2 - 3) > 4:
        middle = Box(head.x, head.y + 3, head.width, 1)
        canvas.rule(middle.cut_left(wing)[0])
        canvas.rule(middle.cut_right(wing - 1 + wing % 2)[0])
    return rest


def sheet_page(canvas: Canvas, view: SheetPage, box: Box) -> None:
    names = view.names[:2]
    head, body = box.cut_top(2 * LINE + 1)
    upper, lower = head.cut_top(LINE)
    columns = body.columns(max(1, len(names)), gap=3)
    if all(measure(name, Font.SMALL).width + 2 <= columns[0].width for name in names):
        canvas.write_ends("Scoresheet", view.place, upper, Font.SMALL)
        for name, tab in zip(names, lower.columns(len(columns), gap=3), strict=False):
            canvas.plate(tab)
            canvas.write(name, tab.cut_bottom(LINE)[0], Font.SMALL)
    else:  # a long name overhangs its column, so each gets a line of its own
        canvas.write_ends(names[0], view.place, upper, Font.SMALL)
        canvas.write("".join(names[1:]), lower, Font.SMALL, Align.RIGHT)
    if len(columns) == 2:
        canvas.rule(Box(columns[0].right + 1, body.y + 1, 1, body.height - 1))
    rows = view.rows[: min(SHEET_ROWS, body.height // LEAST_PITCH)]
    for index, column in enumerate(columns):
        sheet_column(canvas, [row[index] if index < len(row) else "" for row in rows], column)


def sheet_column(canvas: Canvas, cells: Sequence[str], box: Box) -> None:
    """Totals end under each other, with their asterisks hanging to the right."""
    for cell, place in zip(cells, box.rows(len(cells), LEAST_PITCH), strict=True):
        entry = cell.rstrip("*")
        hits = len(cell) - len(entry)
        figures, margin = place.cut_bottom(LINE)[0].cut_left(box.width // 2 + 6, gap=1)
        if not hits and measure(entry, Font.SMALL).width > figures.width:
            canvas.write(entry, place.cut_bottom(LINE)[0], Font.SMALL, Align.LEFT)
            continue
        canvas.write(entry, figures, Font.SMALL, Align.RIGHT)
        asterisks = "*" * hits
        crowded = measure(asterisks, Font.SMALL).width > margin.width
        canvas.write(f"*{hits}" if crowded else asterisks, margin, Font.SMALL, Align.LEFT)
