"""The printable legend: a strip for each seat, spaced like its buttons, and a card for the table."""

from jinja2 import Template

from hardware.enclosure import dimension

BUTTONS = ("HOLD", "ROLL", "BANK")
MEANINGS = {
    "long": ("Dice list", "Call a Zonk", "Table, undo"),
    "real dice": ("a 1", "a 5", "bank/Zonk"),
    "in a list": ("next", "choose", "back"),
    "hit owed": ("quiet", "taken", "pass"),
}
CARD = {
    "Long HOLD: Dice list": "Triples and straights. With a tray, correct the reading.",
    "Long ROLL: Call list": "Zonk first, then the fouls.",
    "Long BANK: Table list": "Undo first, then scoresheet, sit out, sound, new game, power off.",
    "Real dice": "Tap in only the dice you hold. With none entered, BANK is a Zonk.",
    "Real dice, a late Zonk": "With dice already entered: long ROLL, then ROLL.",
}


def legend(template: Template, seats: int) -> str:
    return template.render(
        seats=seats,
        pitch=dimension("button_pitch"),
        depth=dimension("legend_depth"),
        buttons=BUTTONS,
        meanings=MEANINGS,
        card=CARD,
    )
