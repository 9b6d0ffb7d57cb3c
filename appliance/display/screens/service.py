"""The screens for whoever looks after the box: its address, the self-test and trouble."""

from functools import lru_cache

from PIL import Image

from appliance.display import margins
from appliance.display.canvas import Align, Canvas, dotted
from appliance.display.fonts import Font
from appliance.display.lettering import LINE, flow
from appliance.display.rectangle import PANEL, Rectangle
from appliance.display.sprites import BUTTON_DOWN, BUTTON_UP, CARET, WARNING, sprite
from appliance.table.model.views import Address, ButtonTest, JoinWifi, PanelTest, Pattern, Screen, Trouble

LONGEST_URL = 134  # the bytes in a version 6 code, which at a pixel a module still has its quiet zone


def address(canvas: Canvas, view: Address, screen: Screen) -> None:
    if not (box := _beside_code(canvas, view.url, screen)):
        return
    if view.code:
        half = len(view.code) // 2
        card, box = box.cut_bottom(12, gap=1)
        canvas.plate(card)
        canvas.write(f"{view.code[:half]} {view.code[half:]}", card.inset(1, 1), Font.TEXT)
        head, box = canvas.footnote("and type code", box).cut_top(LINE, gap=1)
        canvas.write("Scan, or open", head, Font.SMALL)
    else:
        head, box = box.cut_top(26, gap=2)
        canvas.paragraph(view.title, head, Font.BOLD)
    host, colon, port = view.url.removeprefix("http://").partition("/")[0].partition(":")
    above_port = canvas.footnote(colon + port, box.centre(box.width, 24))
    host_lines = flow(host, above_port.width, above_port.height, Font.SMALL)
    canvas.block(host_lines, above_port.cut_bottom(max(LINE, host_lines.height))[0])


def join_wifi(canvas: Canvas, view: JoinWifi, screen: Screen) -> None:
    """The code covers the place of HOLD's label, so that is a line here."""
    if not (box := _beside_code(canvas, view.as_text, screen)):
        return
    lines = ("Join Wi-Fi", view.name, view.password, "HOLD: next" if screen.legend else "")
    for line, row in zip(lines, box.rows(len(lines), box.height // len(lines)), strict=True):
        canvas.write(line, row, Font.SMALL)


def _beside_code(canvas: Canvas, text: str, screen: Screen) -> Rectangle | None:
    """The code needs the panel's whole height, so only the BANK key, or a notice, goes beside it."""
    box = PANEL
    if code := qr_code(text):
        card, box = box.cut_left(PANEL.height + 2, gap=3)
        canvas.plate(card)
        canvas.centre(code, card)
    if screen.legend and not screen.notice:
        margins.key(canvas, screen.legend[2], margins.KEYS[2])
        box = box.cut_bottom(margins.BAR, gap=1)[1]
    if screen.unsaved:
        box = margins.unsaved_tab(canvas, box)
    if screen.notice:
        canvas.plate(box)
        canvas.paragraph(screen.notice, box.inset(1, 1), Font.SMALL)
        return None
    return box


@lru_cache(maxsize=2)
def qr_code(url: str) -> Image.Image | None:
    """The dark modules, or None if the panel has too few pixels for them."""
    data = url.encode(errors="replace")
    if len(data) > LONGEST_URL:
        return None
    import segno  # slow to import, and most evenings never show the address

    rows = segno.make_qr(data, error="L").matrix
    modules = Image.frombytes("1", (len(rows), len(rows)), b"".join(rows), "raw", "1;8")
    side = len(rows) * (PANEL.height // (len(rows) + 3))
    return modules.resize((side, side), Image.Resampling.NEAREST)


def panel_test(canvas: Canvas, view: PanelTest) -> None:
    """Every pixel is under test, so nothing else is drawn."""
    size = (PANEL.width, PANEL.height)
    match view.pattern:
        case Pattern.ALL_ON:
            canvas.stamp(Image.new("1", size, 255), 0, 0)
        case Pattern.CHEQUERS:
            squares = dotted(PANEL.width // 4, PANEL.height // 4)
            canvas.stamp(squares.resize(size, Image.Resampling.NEAREST), 0, 0)
        case Pattern.BORDER:
            between = PANEL.inset(0, 1)
            edges = PANEL.cut_top(1), PANEL.cut_bottom(1), between.cut_left(1), between.cut_right(1)
            for edge, _ in edges:
                canvas.stamp(Image.new("1", (edge.width, edge.height), 255), edge.x, edge.y)
            arrow, words = PANEL.inset(4, 12).cut_top(12)
            canvas.centre(sprite(CARET).resize((20, 12), Image.Resampling.NEAREST), arrow)
            canvas.write("This way up", words, Font.HEADING)


def button_test(canvas: Canvas, view: ButtonTest, box: Rectangle) -> None:
    head, box = box.cut_top(16, gap=1)
    canvas.write(view.doing, head, Font.HEADING)
    box = canvas.footnote(view.hint, box)
    cells = [cell for row in box.rows(2, box.height // 2) for cell in row.columns(3)]
    for seat, (pressed, cell) in enumerate(zip(view.seen, cells, strict=False), start=1):
        number, buttons = cell.centre(32, LINE).cut_left(6, gap=2)
        canvas.write(str(seat), number, Font.TEXT)
        for seen, place in zip(pressed, buttons.columns(3), strict=False):
            canvas.centre(sprite(BUTTON_DOWN if seen else BUTTON_UP), place)


def trouble(canvas: Canvas, view: Trouble, box: Rectangle) -> None:
    head, box = box.cut_top(13, gap=3)
    sign, title = head.cut_left(sprite(WARNING).width, gap=3)
    canvas.centre(sprite(WARNING), sign)
    canvas.write(view.title, title, Font.BOLD, Align.LEFT)
    cause = flow(view.cause, box.width, box.height, Font.TEXT)
    canvas.block(cause, box.cut_top(cause.height)[0], Align.LEFT)
