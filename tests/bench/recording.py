"""What simulated players pressed on a box with a manual clock, and all that the box did about it.

A recording is made afresh from its seed for each run, so no change to a screen can leave it stale.
"""

import time
from dataclasses import dataclass

from appliance.runtime.inbox import Edge
from appliance.table.model.match import Match
from appliance.table.model.memory import Memory
from appliance.table.model.seats import Lit
from appliance.table.model.views import Screen
from firmware_bridge.protocol import Report
from rules.record import replace
from tests.flows.box import Box
from tests.flows.players import Players
from tests.flows.seat import Seat


@dataclass
class Cue:
    """An edge, or a change that the box made by itself. `screens` and `lit` are None unless they changed."""

    at: int
    edge: Edge | None
    match: Match | None = None
    memory: Memory | None = None
    screens: tuple[Screen, ...] | None = None
    lit: Lit | None = None
    decides: bool = False  # it is a release, and more comes of it than that its key is no longer marked
    report: Report | None = None  # what the tray says, in place of an edge

    @property
    def screen(self):
        return self.screens and self.screens[0]


@dataclass
class Recording:
    settings: str
    seed: int
    cues: list[Cue]  # the first is the box as it starts

    def first(self, seconds):
        """The recording cut short, at a moment when no button is down."""
        end = self.cues[0].at + 1000 * seconds
        last = max(n for n, cue in enumerate(self.cues) if cue.at <= end and cue.edge and not cue.edge.down)
        return Recording(self.settings, self.seed, self.cues[: last + 1])

    def in_real_time(self):
        """Yields each cue after its pause, which a busy machine can stretch but never shorten."""
        for before, cue in zip(self.cues, self.cues[1:], strict=False):
            time.sleep((cue.at - before.at) / 1000)
            yield cue


class _RecordedSeat(Seat):
    def look(self, button):
        super().look(button)
        self.box.wait(100)  # in real time, a guard starts only after the commit

    def down(self, button):
        self.box.note(Edge(self.number, button, True))
        super().down(button)

    def up(self, button):
        self.box.note(Edge(self.number, button, False))
        super().up(button)


class RecordingBox(Box):
    def __init__(self, folder, settings, seed):
        super().__init__(folder, settings, seed)
        self._shown = shown = self.daemon.shown
        start = Cue(self.now, None, self.table.match, self.table.memory, shown.screens, shown.lit)
        self.recording = Recording(settings, seed, [start])
        self.daemon.watchers.append(self._watch)

    def seat(self, number):
        return _RecordedSeat(self, number)

    def note(self, edge):
        self.recording.cues.append(Cue(self.now, edge, self.table.match, self.table.memory))

    def tray_says(self, report):
        self.wait(100)  # so that it shares its instant with nothing else
        self.note(None)
        self.recording.cues[-1].report = report
        super().tray_says(report)

    def _watch(self, table):
        before, shown, cues = self._shown, self.daemon.shown, self.recording.cues
        self._shown = shown
        if cues[-1].at != self.now:
            if (shown.screens, shown.lit) == (before.screens, before.lit):
                return
            self.note(None)
        cue = cues[-1]
        cue.match, cue.memory = table.match, table.memory
        if shown.screens != before.screens:
            cue.screens = shown.screens
        if cue.edge and not cue.edge.down:
            cue.decides |= _unmarked(shown.screens) != _unmarked(before.screens)
        if shown.lit != before.lit:
            cue.lit = shown.lit


def _unmarked(screens):
    return [replace(screen, pressed=()) for screen in screens]


def record_game(folder, dice, panels="one", seed=1):
    """From the empty lobby to the end of a game of the usual rules: of two players, or one at each panel."""
    box = RecordingBox(folder, f'dice = "{dice}"\npanels = "{panels}"', seed)
    box.wait(1_000)
    if (players := len(box.wire.panels)) > 2:
        box.join(*range(1, players + 1))
    Players(box, seed).finish_game()
    box.unplug()
    return box.recording
