"""Freezes a database of today's format, with what it must still mean in every later release."""

import json
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import msgspec

from appliance.journal.database import FILE_NAME, open_to_read
from appliance.journal.formats import FORMAT
from appliance.journal.loading import read_box, read_earlier_feats, read_match, read_regulars
from firmware_bridge.protocol import Report, TrayState
from rules.scoresheet import result
from rules.transcript import write_transcript
from tests.flows.box import Box
from tests.flows.controllers import Usb
from tests.flows.players import Players
from tests.flows.seat import BANK, HOLD, ROLL
from tests.stand_ins.usb import BUZZ, ENCODER, GAMEPAD, KEYBOARD, TRIGGER

HERE = Path(__file__).parent
SETTINGS = 'rules = "sips"\ndice = "real"\nnicknames = ["Zoë", "#1 <b>"]\ntray.port = "x"'
HOUSE_RULES = """extends = "five-dice"
hits = { name = "sip", halfway = { count = 1, at = 1500, to = "everyone" } }
ending = { finish = "last-round", target = 3000 }
penalty = { zonks = 1, points = 50 }
"""
FAMILY_RULES = """extends = "farkle"
fouls = [{ name = "off-the-table" }]
banking.must_hold_scoring = true
ending = { finish = "rounds", rounds = 2, instant_win = { alike = 6, face = 1 } }
"""


def meaning(folder):
    """All that a database holds, as the box and the commands see it."""
    with closing(open_to_read(folder)) as database:
        matches = [read_match(database, number) for (number,) in database.execute("SELECT number FROM games")]
        games = [
            {
                "result": result(match.game),
                "transcript": write_transcript(match.history).splitlines(),
                "seats": match.seats,
                "undos": match.history.undos,
            }
            for match in matches
        ]
        whole = {"games": games, "box": read_box(database), "feats": read_earlier_feats(database)}
        whole["regulars"] = read_regulars(database)
        plain = msgspec.json.decode(msgspec.json.encode(whole))
        for career in plain["feats"]:
            career["games"] = len(career["games"])
        plain["box"][1]["hinted"].sort()  # a set, whose order changes from run to run
        return plain


def play_every_kind_of_row(box):
    ann, bob = box.start_game([1, 4])
    ann.tap(HOLD, HOLD, HOLD, ROLL, BANK, ROLL, ROLL)
    ann.call("Cheating", ann.player.name)
    ann.call("Cheating", ann.player.name)
    ann.call("Withdraw a foul", ann.player.name)
    box.seat(2).tap(ROLL, ROLL)
    box.set_total(bob, 450)
    bob.table_list("Sit out", ann.player.name)
    ann.tap(ROLL)
    bob.tap(ROLL)
    bob.undo()
    bob.tap(BANK)

    bob.table_list("Dice", "tray")
    box.tray_says(Report("b00t", 0, TrayState.EMPTY))
    box.tray_says(Report("b00t", 1, TrayState.STILL, (1, 2, 2, 3, 4)))
    thrower = box.seat(box.table.seat_up)
    thrower.long(HOLD)
    thrower.dial([1, 2, 2, 3, 5])
    bob.table_list("Dice", "box")
    Players(box).finish_game()
    box.set_total(box.seat(box.table.playing.seats[box.game.winner]), 2_000)
    Players(box).finish_game()

    ann.table_list("Rules", "family")
    ann.tap(ROLL)
    while not box.table.in_game:
        Players(box).move()
    box.next_throws([1] * 6)
    box.seat(box.table.seat_up).tap(ROLL, ROLL)
    box.settle()
    assert box.game.won_at_once

    ann.table_list("Rules", "six-dice")
    ann.tap(ROLL)
    players = Players(box)
    for _ in range(40):
        players.move()
    while box.game.owing or box.game.turn.begun:
        players.move()
    ann.table_list("Dice", "real")
    thrower = box.seat(box.table.seat_up)
    thrower.tap(HOLD)
    thrower.long(HOLD)
    thrower.choose((1, 1, 1), "With my 1")
    thrower.tap(HOLD, BANK, ROLL)
    box.settle()
    ann.table_list("Regulars", "Zoë", "Rename")
    ann.spell("Zo")
    ann.table_list("New game")
    ann.tap(ROLL)
    box.join(1, 2)
    ann.table_list("Coach")
    ann.seat_the_box("reckless", 6)
    ann.table_list("Dice", "box")
    ann.tap(BANK)
    for _ in range(40):
        players.move()
    box.settle()
    ann.table_list("New game")
    ann.tap(ROLL)
    ann.tap(BANK, ROLL)

    usb = Usb(box)
    usb.plug(ENCODER, "usb-1").tap(TRIGGER, TRIGGER + 1, TRIGGER + 2, TRIGGER + 1)
    for make in (BUZZ, GAMEPAD, KEYBOARD):
        usb.plug(make, "usb-2", "1234")


if __name__ == "__main__":
    frozen = HERE / f"format-{FORMAT}.db"
    if frozen.exists():
        raise SystemExit(f"{frozen.name} is frozen already, and stays as it is")
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "sips.toml").write_text(HOUSE_RULES)
        Path(scratch, "family.toml").write_text(FAMILY_RULES)
        box = Box(Path(scratch), SETTINGS)
        play_every_kind_of_row(box)
        box.unplug()
        shutil.copy(box.folders.data / FILE_NAME, frozen)
        frozen.with_suffix(".json").write_text(json.dumps(meaning(box.folders.data), indent=1) + "\n")
