"""A player at one seat of a box: their presses, and what they see."""

import re

from appliance.runtime.gestures import LONG_PRESS
from appliance.table.guards import guarded_until
from appliance.table.model.seats import Button
from appliance.table.scenes import scene_for
from tests.appliance.display.inspection import says

HOLD, ROLL, BANK = Button
TAP, LONG, BEAT = 60, 900, 600  # a beat is the pause that a player takes to look at the screen
FOLDERS = re.compile(r"Settings|More|1s and 5s|Mixed sets|Four or more|\w+ alike")
NEW_DICE = "All new dice"


def _is_in(wanted, choice):
    return wanted in choice if choice.isupper() else choice == wanted.replace(" ", "Space")


class Seat:
    def __init__(self, box, number):
        self.box = box
        self.number = number

    def down(self, button):
        self.box.pins.press(self.number, button, True)

    def up(self, button):
        self.box.pins.press(self.number, button, False)

    def tap(self, *buttons, held=TAP, then=None):
        """With `then`, they press to that rhythm, ready or not. Without, they take in each new screen."""
        for button in buttons:
            if then is None and held < LONG_PRESS:
                self.look(button)
            self.down(button)
            self.box.wait(held)
            self.up(button)
            self.box.wait(BEAT if then is None else then)

    def look(self, button):
        """Waits for as long as the box would take this tap for one meant for the screen before."""
        box = self.box
        while True:
            scene = scene_for(box.table, self.number)
            covered = box.table.moments[0][1] if scene.moment and scene.must_be_seen else 0
            ready = max(covered, guarded_until(box.table, self.number, button))
            if ready <= box.now:
                return
            box.wait(ready - box.now)

    def slap(self, *buttons, apart=25, held=40, then=BEAT):
        """One hand, which does not land on them all at the same instant."""
        if then:
            self.look(HOLD)
        for move, pause in ((self.down, held), (self.up, then)):
            for button in buttons or Button:
                move(button)
                self.box.wait(apart)
            self.box.wait(pause)

    def long(self, button):
        self.tap(button, held=LONG)

    def choose(self, *labels):
        """Steps through the open list to each entry in turn, by its label or its dice."""
        for label in labels:
            assert self._find(label), f"no list has {label}"

    def _find(self, label):
        """It may be in a list inside this one."""
        entries = self.view.entries
        for place, entry in enumerate(entries):
            if label == (entry.label or entry.faces):
                self.pick(place)
                return True
        for place in (place for place, entry in enumerate(entries) if FOLDERS.fullmatch(entry.label)):
            self.pick(place)
            if self._find(label):
                return True
            self.tap(BANK)
        return False

    def pick(self, place):
        view = self.view
        self.look(HOLD)
        self.tap(*[HOLD] * ((place - view.cursor) % len(view.entries)), then=150)
        self.tap(ROLL)

    def table_list(self, *labels):
        self.long(BANK)
        self.choose(*labels)

    def undo(self):
        self.table_list("Undo")

    def call(self, *labels):
        self.long(ROLL)
        self.choose(*labels)

    def enter(self, *dice):
        """Holds a set of real dice from the Dice list."""
        self.long(HOLD)
        self.choose(dice)
        self.with_new_dice()

    def with_new_dice(self):
        """Answers the Dice list, if it asks whether the set has dice already entered."""
        if NEW_DICE in [entry.label for entry in getattr(self.view, "entries", ())]:
            self.choose(NEW_DICE)

    def dial(self, values):
        """Turns each digit or die in turn to its value."""
        for place, value in enumerate(values):
            while int((getattr(self.view, "digits", None) or self.view.faces)[place]) != int(value):
                self.tap(HOLD, then=150)
            self.tap(ROLL)

    def spell(self, name):
        """In the open speller, down to Done."""
        for wanted in (*name.upper(), "Done"):
            while True:
                choices = self.view.choices
                place = next(n for n, each in enumerate(choices) if _is_in(wanted, each))
                self.look(HOLD)
                self.tap(*[HOLD] * ((place - self.view.cursor) % len(choices)), ROLL, then=150)
                if not (choices[place].isupper() and len(choices[place]) > 1):
                    break
        self.box.wait(BEAT)

    def seat_the_box(self, character, seat):
        self.table_list("Play the box", f"{character.capitalize()} Bot", f"Seat {seat}")

    def take_name(self, name):
        """In the lobby."""
        self.long(HOLD)
        self.choose("Spell a name")
        self.spell(name)

    @property
    def name(self):
        return self.box.table.name_at(self.number)

    @property
    def panel(self):
        """The one in front of this seat, whether or not it works."""
        return self.box.wire.panel_for(self.number)

    @property
    def glass(self):
        return self.panel.picture()

    @property
    def screen(self):
        return self.box.screen_on(self.box.wire.number_of_panel(self.number))

    @property
    def view(self):
        return self.screen.view

    def says(self, text):
        return says(self.screen, text)

    @property
    def is_lit(self):
        return self.number in self.box.lit.seats

    @property
    def player(self):
        return self.box.game.players[self.box.table.playing.player_at(self.number)]
