"""The screens with one thing to say, as large as it will go."""

from appliance.display.canvas import Canvas
from appliance.display.fonts import Font
from appliance.display.lettering import FAR_LINE, LINE, condensed, figure, measure
from appliance.display.rectangle import Rectangle
from appliance.display.sprites import (
    CROWN,
    GLINT,
    MOST_DICE,
    SMALL_DIE,
    SPARKLE,
    SPECK,
    DieStyle,
    die,
    line_up,
    sprite,
)
from appliance.display.wordmark import WORDMARK
from appliance.table.model.views import Moment, Reminder, Winner, ZonkView

# To each side of the winner's crown: columns from the middle, rows from the top, and what is there.
CONFETTI = (
    (16, 6, GLINT),
    (24, 0, SPARKLE),
    (35, 8, SPECK),
    (40, 1, GLINT),
    (48, 4, SPARKLE),
    (57, 1, SPECK),
)


def splash(canvas: Canvas, box: Rectangle) -> None:
    box = box.centre(box.width, 52)
    canvas.centre(sprite(WORDMARK), canvas.footnote("push your luck", box, Font.TEXT))


def reminder(canvas: Canvas, view: Reminder, box: Rectangle) -> None:
    if view.inverted:
        canvas.plate(box)
    foot, box = box.inset(1, 1).cut_bottom(FAR_LINE, gap=1)
    canvas.caption(view.words, foot)
    canvas.banner(view.name, box)


def zonk(canvas: Canvas, view: ZonkView, box: Rectangle) -> None:
    head, box = box.cut_top(FAR_LINE)
    lost = f"{view.name} lost {figure(view.lost)}"
    if measure(lost, Font.SLIM).width > head.width:
        loss = f"-{view.lost if view.lost < 100_000 else figure(view.lost)}"
        name = condensed(view.name, head.width - measure(f". {loss}", Font.SLIM).width + 2, (Font.SLIM,))
        lost = f"{name.text} {loss}"
    canvas.caption(lost if view.lost > 0 else view.name, head)
    if view.faces:
        tray, box = box.cut_bottom(SMALL_DIE, gap=2)
        line_up(canvas, [die(face, SMALL_DIE, DieStyle.SOLID) for face in view.faces[:MOST_DICE]], tray)
    canvas.banner(view.bust.upper(), box)


def moment(canvas: Canvas, view: Moment, box: Rectangle) -> None:
    """Above a tip or a notice, the line below gives way before the large one does."""
    head, box = box.cut_top(FAR_LINE if view.above else 0)
    if view.below:
        too_long = measure(view.below, Font.SLIM).width > box.width
        foot, box = box.cut_bottom(FAR_LINE + too_long if box.height >= 26 + FAR_LINE else LINE, gap=1)
        canvas.caption(view.below, foot)
    canvas.banner(view.big, box)
    canvas.caption(view.above, head)


def winner(canvas: Canvas, view: Winner, box: Rectangle) -> None:
    crown = sprite(CROWN)
    head, box = box.cut_top(crown.height, gap=1)
    canvas.centre(crown, head)
    middle = head.centre(1, 1).x
    for across, down, drawing in CONFETTI:
        shape = sprite(drawing)
        canvas.stamp(shape, middle + across, head.y + down)
        canvas.stamp(shape, middle - across - shape.width + 1, head.y + down)
    foot, box = box.cut_bottom(FAR_LINE, gap=1)
    canvas.caption(f"wins with {view.won_with}", foot)
    canvas.banner(view.name, box)
