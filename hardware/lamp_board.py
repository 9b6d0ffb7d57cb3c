"""The lamp board: a 74HC595 that remembers which lamps are lit, and a ULN2803A that carries their current."""

from schemdraw import elements

from hardware.budget import DRIVEN_LED_OHMS, ohms
from hardware.harness import HITS_LAMP, Wire, seat_name
from hardware.sheet import INK, TAG_WIDTH, XY, Sheet, colour_of
from rules.record import Record

REGISTER_OUTPUT_LEGS = (15, 1, 2, 3, 4, 5, 6)  # Q0 to Q6
REGISTER_INPUTS = (  # each leg's name and number, and the wire from the Pi that it joins
    ("VCC", 16, "3V3"),
    ("MR", 10, "3V3"),
    ("DS", 14, "data"),
    ("SHCP", 11, "clock"),
    ("STCP", 12, "latch"),
    ("OE", 13, "GND"),
    ("GND", 8, "GND"),
)
DRIVER_GROUND_LEG = 9
HITS_OUTPUT = 6

ROW = 1.2
TOP = -4.2
TAGS, CAPACITOR, BUS = 0.5 + TAG_WIDTH, 4.9, 6.0
REGISTER, DRIVER, CHIP_WIDTH, RAIL = 7.4, 12.9, 3.2, 23.0


class Channel(Record, frozen=True):
    """One lamp's way through both chips."""

    lamp: str
    output: int

    @property
    def register_leg(self) -> int:
        return REGISTER_OUTPUT_LEGS[self.output]

    @property
    def driver_input_leg(self) -> int:
        return self.output + 1

    @property
    def driver_output_leg(self) -> int:
        return 18 - self.output  # straight across the chip from its input


def channels(seats: int) -> list[Channel]:
    return [*(Channel(seat_name(seat + 1), seat) for seat in range(seats)), Channel(HITS_LAMP, HITS_OUTPUT)]


def lamp_board_picture(build: str, seats: int, feeds: dict[str, Wire]) -> str:
    sheet = Sheet(
        f"{build}: the lamp board",
        "Small numbers are the chips' legs, counted anticlockwise from the notch, seen from above. "
        "Only a dot joins wires.",
        width=RAIL + 3.6,
        height=15.4,
    )
    for x, name in ((REGISTER, "74HC595"), (DRIVER, "ULN2803A")):
        sheet.box((x, TOP + 1.1), (x + CHIP_WIDTH, _level(6) - 0.6))
        sheet.text((x + CHIP_WIDTH / 2, TOP + 0.7), name, "center", 14)
    _register_inputs(sheet, feeds)
    _ground_and_capacitor(sheet, feeds["GND"])
    for channel in channels(seats):
        _channel(sheet, channel)
    sheet.tag((TAGS, TOP + 1.8), feeds["5V"])
    sheet.line((TAGS, TOP + 1.8), (RAIL, TOP + 1.8), (RAIL, _level(HITS_OUTPUT)), colour=colour_of("5V"))
    sheet.text(
        (0.5, -14.3),
        "Leave open: the 74HC595's legs 7 and 9, and the ULN2803A's legs 8, 10 and 11. "
        "Put the capacitor close to leg 16.\n"
        "A seat's lamp is the 5 V LED in its ROLL button, which has its own resistor.",
    )
    return sheet.svg()


def _level(row: int) -> float:
    return TOP - row * ROW


def _leg(sheet: Sheet, at: XY, name: str, number: int, *, on_left: bool) -> None:
    x, y = at
    inward = 1 if on_left else -1
    sheet.text((x + 0.15 * inward, y), name, "left" if on_left else "right", 11)
    sheet.text((x - 0.35 * inward, y + 0.22), str(number), "center", 11)


def _register_inputs(sheet: Sheet, feeds: dict[str, Wire]) -> None:
    first_rows: dict[str, int] = {}
    for row, (name, leg, feed) in enumerate(REGISTER_INPUTS):
        y, colour = _level(row), colour_of(feeds[feed].signal)
        _leg(sheet, (REGISTER, y), name, leg, on_left=True)
        if feed == "GND":
            sheet.line((REGISTER, y), (BUS, y), (BUS, _level(row + 1)))
            sheet.joint((BUS, _level(row + 1)))
        elif first_rows.setdefault(feed, row) == row:
            sheet.tag((TAGS, y), feeds[feed])
            sheet.line((TAGS, y), (REGISTER, y), colour=colour)
        else:
            sheet.line((REGISTER, y), (BUS, y), (BUS, _level(first_rows[feed])), colour=colour)
            sheet.joint((BUS, _level(first_rows[feed])), colour)


def _ground_and_capacitor(sheet: Sheet, ground: Wire) -> None:
    y, x = _level(7), DRIVER + CHIP_WIDTH / 2
    sheet.tag((TAGS, y), ground)
    sheet.line((TAGS, y), (x, y), (x, _level(6) - 0.6))
    sheet.text((x + 0.15, y + 0.3), f"{DRIVER_GROUND_LEG}  GND", size=11)
    sheet.between((CAPACITOR, TOP), (CAPACITOR, TOP - 1.6), elements.Capacitor, "100 nF")
    sheet.line((CAPACITOR, TOP - 1.6), (CAPACITOR, y))
    sheet.joint((CAPACITOR, TOP), colour_of("3V3"))
    sheet.joint((CAPACITOR, y), INK)


def _channel(sheet: Sheet, channel: Channel) -> None:
    y, number = _level(channel.output), channel.output + 1
    output = (DRIVER + CHIP_WIDTH, y)
    _leg(sheet, (REGISTER + CHIP_WIDTH, y), f"Q{channel.output}", channel.register_leg, on_left=False)
    sheet.line((REGISTER + CHIP_WIDTH, y), (DRIVER, y))
    _leg(sheet, (DRIVER, y), f"IN{number}", channel.driver_input_leg, on_left=True)
    _leg(sheet, output, f"OUT{number}", channel.driver_output_leg, on_left=False)
    anode = (RAIL - 2.8, y)
    sheet.between(anode, output, elements.LED)
    sheet.text((output[0] + 2.9, y + 0.3), "+", "center", 13, colour_of("5V"))
    if channel.lamp == HITS_LAMP:
        sheet.between(anode, (RAIL, y), elements.ResistorIEC, ohms(DRIVEN_LED_OHMS))
    else:
        sheet.line(anode, (RAIL, y))
        sheet.joint((RAIL, y), colour_of("5V"))
    sheet.text((RAIL + 0.4, y), channel.lamp)
