"""The screens of a turn: its dice and points, the question before a bank, a reading, a hit owed."""

from collections.abc import Sequence

from PIL import Image

from appliance.display import headline
from appliance.display.canvas import Align, Canvas
from appliance.display.fonts import HEADLINE, LEGIBLE, Font
from appliance.display.lettering import FAR_LINE, LINE, condensed, figure, fit, measure, stacked, wrapped
from appliance.display.rectangle import Rectangle
from appliance.display.sprites import (
    CARET,
    MOST_DICE,
    SMALL_DIE,
    TINY_DIE,
    DieStyle,
    die,
    ghost,
    largest_die,
    line_up,
    shelved,
    sprite,
    tumbling,
)
from appliance.table.model.views import BankView, Coaching, Die, HitOwed, Lie, OneThrow, Throw, TurnView
from rules.record import replace

DIE = 17
DICE_END = 48  # all but their top edge, which never changes, is then in two of the panel's pages
_DICE_WIDTH = MOST_DICE * (DIE + 2) - 2  # every column of them is sent twice when they land
_COACHED_DIE, _COACHED_DICE_END = 15, 44  # which leaves the coach a row of dice
_STAMP, _STAMP_WIDTH = 15, 62
_MOST_WORDS = 84  # columns beside the points
_ANSWER_WIDTH = 41


def turn(canvas: Canvas, view: TurnView, box: Rectangle, has: str = "has") -> None:
    """Everything has a fixed place, so that a throw redraws only the dice, the points and the keys."""
    size, end = (_COACHED_DIE, _COACHED_DICE_END) if view.coaching else (DIE, DICE_END)
    box, foot = box.cut_top(end)
    tray, top = box.cut_bottom(size, gap=1)
    dice_row(canvas, view.dice, tray.centre(_DICE_WIDTH, size), size)

    uncertain = view.at_most > view.at_risk
    remarks = [f"or up to {figure(view.at_most)}"] * uncertain + list(view.aside)
    if view.coaching:
        remarks += _coach(canvas, view.coaching, foot)
    elif foot.height >= LINE:
        # One remark has room under the total, and any more come before a hint.
        under_the_total = 1 if uncertain or (view.hint and remarks and _is_short(remarks[0])) else 0
        words = _take_a_line(remarks, under_the_total, foot.width) or view.hint
        line = fit(words, foot.width, LINE, Font.SMALL)
        canvas.letter(line, foot.centre(line.width, 0).x, foot.y + LINE)
    elif view.hint and _is_short(view.hint):  # a tip has its line
        remarks.append(view.hint)

    total, points = f"{has} {figure(view.total)}", figure(view.at_risk) + "+" * uncertain
    lines = [remarks[0], total] if uncertain else [total, *remarks[:1]]  # "or up to" is not about the total
    reserve = max(measure(each, Font.SMALL if remarks else Font.SLIM).width for each in lines)
    under = headline.headline(canvas, view.name, points, top, up=True, reserve=min(reserve, _MOST_WORDS))
    if not remarks:
        canvas.letter(condensed(total, under.width, (Font.SLIM,)), under.x, under.y + headline.CAP)
        return
    for text, row in zip(lines, under.rows(2, LINE + (under.height > 2 * LINE)), strict=True):
        canvas.place(fit(text, row.width, LINE, Font.SMALL), row.cut_top(LINE)[0], Align.LEFT)


def dice_row(canvas: Canvas, dice: Sequence[Die], box: Rectangle, size: int = SMALL_DIE) -> None:
    line_up(canvas, [_lying(each, size) for each in dice[:MOST_DICE]], box, size)


def _is_short(remark: str) -> bool:
    return measure(remark, Font.SMALL).width <= _MOST_WORDS


def _coach(canvas: Canvas, view: Coaching, box: Rectangle) -> list[str]:
    """Gives the risk back, if its line has no room for that."""
    if box.height <= TINY_DIE:  # a tip has the line
        return [view.risk] if view.risk else []
    both = f"{view.words}. {view.risk}"
    if not view.hold:
        has_room = view.risk and measure(both, Font.SMALL).width <= box.width
        canvas.write(both if has_room else view.words, box.cut_top(TINY_DIE + 1)[0], Font.SMALL)
        return [] if has_room or not view.risk else [view.risk]
    dice = [die(face, TINY_DIE, DieStyle.SOLID) for face in view.hold[:MOST_DICE]]
    words, across = measure(view.words, Font.SMALL), len(dice) * (TINY_DIE + 2) + 4
    then = measure(f"then {view.deed}", Font.SMALL)
    width = words.width + across + then.width * (words.width + across + then.width <= box.width)
    line, right = box.cut_bottom(TINY_DIE)[0].centre(width, TINY_DIE).cut_left(words.width + across)
    tray, left = line.cut_right(across)
    canvas.write(view.words, left, Font.SMALL)
    line_up(canvas, dice, tray.inset(3))
    if right.width:
        canvas.place(then, right)
    return [view.risk] if view.risk else []


def banked(canvas: Canvas, view: BankView, box: Rectangle) -> None:
    """Above a tip or a notice, the stamp takes the place of the dice."""
    lying_there = replace(view.turn, coaching=None)
    if box.height > DICE_END + _STAMP:
        stamp, box = box.cut_bottom(_STAMP, gap=1)
        turn(canvas, lying_there, box, has="now")
    else:
        stamp = box.cut_top(DICE_END)[0].cut_bottom(_STAMP)[0]
        turn(canvas, replace(lying_there, dice=()), box, has="now")
    canvas.plate(stamp := stamp.centre(_STAMP_WIDTH, _STAMP))
    canvas.write("BANKED", stamp.inset(1, 1), Font.HEADING)


def _take_a_line(remarks: list[str], keep: int, width: int) -> str:
    """Removes as many of the last remarks as one line holds, but not the first `keep`."""
    line = ""
    while remarks[keep:]:
        if measure(longer := f"{remarks[-1]} - {line}" if line else remarks[-1], Font.SMALL).width > width:
            break
        line = longer
        remarks.pop()
    return line


def _lying(each: Die, size: int) -> Image.Image:
    match each.lie:
        case Lie.HELD:
            return shelved(each.face) if size > SMALL_DIE else die(each.face, TINY_DIE, DieStyle.SOLID)
        case Lie.CHOSEN:
            return die(each.face, size, DieStyle.SOLID)
        case Lie.LOOSE:
            return die(each.face, size, DieStyle.OUTLINE)
        case Lie.UNTHROWN:
            return ghost(size, size)
        case Lie.TUMBLING:
            return tumbling(each.face % 4, size)


def one_throw(canvas: Canvas, view: OneThrow, box: Rectangle) -> None:
    """Each total stands over the key that chooses it."""
    head, box = box.cut_top(FAR_LINE)
    canvas.caption(view.question, head)
    box, corner = box.cut_left(2 * _ANSWER_WIDTH + 5, gap=3)
    deed = "win" if view.together == "WIN" else "bank"
    aside = f"Kept {view.when}" if view.when else f"Answer to {deed}, {view.name}"
    canvas.paragraph(aside, corner, Font.TEXT if view.when else Font.SMALL)
    tray, box = box.cut_top(SMALL_DIE + 1, gap=1)
    line_up(canvas, [die(face, SMALL_DIE, DieStyle.SOLID) for face in view.faces[:MOST_DICE]], tray)
    canvas.rule(box.centre(1, box.height - 1))
    totals, lacking = (view.apart, view.together), (view.apart_lacks, view.together_lacks)
    wanted = LEGIBLE if any(lacking) else (*HEADLINE[:-1], *LEGIBLE)
    fonts = tuple(font for font in wanted if font + 4 <= box.height) or (Font.SMALL,)
    font = min(condensed(total, _ANSWER_WIDTH, fonts).font for total in totals)
    for total, lacks, column in zip(totals, lacking, box.columns(2, gap=5), strict=True):
        if any(lacking) and column.height >= FAR_LINE + LINE + 2:
            foot, column = column.cut_bottom(LINE + 2)
            canvas.write(lacks, foot.cut_top(LINE)[0], Font.SMALL)
        canvas.place(condensed(total, column.width, (font,)), column)


def throw(canvas: Canvas, view: Throw, box: Rectangle) -> None:
    head, box = box.cut_top(LINE, gap=1)
    canvas.write(view.heading, head, Font.SMALL)
    if view.later:
        _two_throws(canvas, view, box)
        return
    question, box = box.cut_bottom(15 if box.height < 45 else 19)
    canvas.paragraph(view.question, question, Font.BOLD)
    faces = view.faces[:MOST_DICE]
    size = largest_die(box, len(faces))
    finishes = [DieStyle.SOLID if view.cursor in (None, at) else DieStyle.OUTLINE for at in range(len(faces))]
    dice = [
        die(face, size, finish) if face else ghost(size, size)
        for face, finish in zip(faces, finishes, strict=True)
    ]
    row = box.centre(box.width, size + 4).cut_top(size)[0]
    for at, place in enumerate(line_up(canvas, dice, row)):
        if at == view.cursor:
            canvas.centre(sprite(CARET), Rectangle(place.x, place.bottom + 1, size, 3))


def _two_throws(canvas: Canvas, view: Throw, box: Rectangle) -> None:
    size = 15 if box.height >= 2 * 16 + 10 else SMALL_DIE
    for label, faces, finish in (("1st", view.faces, DieStyle.SOLID), ("2nd", view.later, DieStyle.OUTLINE)):
        row, box = box.cut_top(size, gap=1)
        margin, row = row.cut_left(16, gap=1)
        canvas.write(label, margin, Font.SMALL, Align.LEFT)
        dice = [die(face, size, finish) for face in faces[:MOST_DICE]]
        line_up(canvas, dice, row.cut_left(len(dice) * (size + 2) - 2)[0])
    canvas.write(view.question, box, Font.BOLD)


def hit_owed(canvas: Canvas, view: HitOwed, box: Rectangle) -> None:
    """The total is where the standings have it. The reasons stand beside the count, or else under it."""
    top, box = box.cut_top(headline.HEIGHT, gap=1)
    banked = f"banked {figure(view.banked)}" if view.banked else ""
    reserve = measure(banked, Font.SLIM).width
    under = headline.headline(canvas, view.name, figure(view.total), top, up=False, reserve=reserve)
    canvas.letter(condensed(banked, under.width, (Font.SLIM,)), under.x, under.y + headline.CAP)

    count, why = f"{figure(view.count)} {view.noun.upper()}", view.why
    if view.others > 0:
        why += ". 1 other owes too" if view.others == 1 else f". {figure(view.others)} others owe too"
    for font in (*HEADLINE, Font.TITLE, *LEGIBLE):
        line = measure(count, font)
        stamp, beside = box.cut_left(line.width + 6, gap=3)
        reasons = stacked(list(wrapped(why, beside.width, Font.SMALL)))
        if (
            reasons.width <= beside.width
            and reasons.height <= beside.height
            and line.height + 2 <= box.height
        ):
            canvas.plate(stamp)
            canvas.place(line, stamp)
            canvas.block(reasons, beside, Align.LEFT)
            return
    if box.height >= FAR_LINE + LINE + 1:  # the reasons give way before the count does
        box = canvas.footnote(why if measure(why, Font.NARROW).width <= box.width else "", box)
    canvas.plate(box)
    canvas.banner(count, box.inset(1, 1))
