"""A recording played in real time: through the box with all its threads, and through the plain approach."""

import threading
import time
from bisect import bisect
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import NamedTuple

import gpiozero
from luma.oled.device import ssd1309

from appliance.config.folders import Folders
from appliance.config.house import read_config
from appliance.display import draw
from appliance.journal.journal import Journal
from appliance.runtime.assembly import Parts, running
from appliance.runtime.bring_up import bring_up
from appliance.runtime.inbox import Inbox, Stop
from appliance.runtime.random_dice import RandomDice
from appliance.simulator.pins import VirtualPins
from appliance.table.model.seats import Button
from appliance.table.model.sounds import Sound
from appliance.table.routing import Buttons
from tests.bench.analyser import FAST_MODE, analysed_wire

CLICK_HERTZ = Sound.CLICK.value[0][0]


@dataclass
class Timings:
    """In seconds, from an edge."""

    marks: list[float] = field(default_factory=list)  # to the picture that acknowledges a button going down
    outcomes: list[float] = field(default_factory=list)  # to what comes of it, on the panel of its seat
    all_panels: list[float] = field(default_factory=list)  # and on every panel
    clicks: list[float] = field(default_factory=list)
    lamps: list[float] = field(default_factory=list)


class _Order(NamedTuple):
    """What the loop has told the panels to show."""

    at: float
    fingers: dict
    screens: tuple


def through_the_box(recording, folder, wire_hertz=FAST_MODE, meanwhile=nullcontext):
    """On a slower bus the box skips pictures, as it should, so only clicks and lamps are timed."""
    folders = _folders(recording, folder)
    settings, inbox, journal = folders.settings(), Inbox(), Journal(folders.data)
    wire, signals, orders = analysed_wire(settings, wire_hertz), [], []
    pins = VirtualPins(settings.pins, lambda: signals.append((time.monotonic(), pins.lit(), pins.tone())))
    with bring_up(settings, pins.factory, wire.open, inbox) as (controls, painter):
        parts = Parts(inbox, controls, painter, journal, RandomDice(recording.seed), lambda: None)
        with running(read_config(folders, settings), parts) as daemon:

            def note(table):
                orders.append(_Order(time.monotonic(), table.get(Buttons).down, daemon.shown.screens))

            note(daemon.table)
            daemon.watchers.append(note)
            loop = threading.Thread(target=daemon.run)
            loop.start()
            try:
                with meanwhile(daemon):
                    played = _play(recording, pins, wire, lambda cue: None)
            finally:
                inbox.post(Stop())
                loop.join()
    last = recording.cues[-1]
    assert (journal.match, journal.memory) == (last.match, last.memory), "the box played another game"
    timings = Timings()
    _time_signals(timings, played, signals)
    if wire_hertz == FAST_MODE:
        _time_pictures(timings, played, orders, wire)
    return timings


def the_plain_way(recording, folder):
    """It is handed each outcome for nothing: no rules, no journal, no debouncing, no lamp and no sound."""
    settings = _folders(recording, folder).settings()
    pins, wire = VirtualPins(settings.pins), analysed_wire(settings)
    devices = [ssd1309(wire.open(place)) for place in wire.places]
    wanted, finished = [recording.cues[0].screens], []

    def redraw():
        if wanted:
            for device, screen in zip(devices, wanted.pop(), strict=True):
                device.display(draw(screen))
            finished.append(time.monotonic())

    with ExitStack() as buttons:
        for seat in settings.pins.seats:
            for name in Button:
                button = buttons.enter_context(gpiozero.Button(getattr(seat, name), pin_factory=pins.factory))
                button.when_released = redraw
        redraw()
        played = _play(recording, pins, wire, lambda cue: cue.decides and wanted.append(cue.screens))
    edges = [began for began, cue in played if cue.decides]
    return Timings(all_panels=[end - began for began, end in zip(edges, finished[1:], strict=True)])


def _folders(recording, folder):
    folders = Folders(folder / "settings.toml", folder / "data")
    folders.settings_file.write_text(recording.settings, encoding="utf-8")
    return folders


def _play(recording, pins, wire, prepare):
    """Gives each cue with its time."""
    wire.panels[0].shown_at(recording.cues[0].screen)
    played = []
    for cue in recording.in_real_time():
        prepare(cue)
        played.append((time.monotonic(), cue))
        if cue.edge:
            pins.press(cue.edge.seat, cue.edge.button, cue.edge.down)
    time.sleep(0.5)  # for the last picture
    return played


def _time_signals(timings, played, signals):
    times = [at for at, _, _ in signals]
    fingers = 0
    for began, cue in played:
        if not cue.edge:
            continue
        later = signals[bisect(times, began) :]
        fingers += 1 if cue.edge.down else -1
        if cue.edge.down and fingers == 1:  # the rest of a slap lands while the click is still sounding
            timings.clicks.append(next(at for at, _, tone in later if tone == CLICK_HERTZ) - began)
        elif not cue.edge.down and cue.lit:
            timings.lamps.append(next(at for at, lit, _ in later if lit == cue.lit) - began)


def _time_pictures(timings, played, orders, wire):
    """Against this run's own orders, since which page or tumble is up depends on the clock."""
    times = [order.at for order in orders]
    for began, cue in played:
        if not (cue.decides or (cue.edge and cue.edge.down)):
            continue
        seat, button, down = cue.edge.seat, cue.edge.button, cue.edge.down
        later = range(bisect(times, began), len(orders))
        answer = next(n for n in later if ((seat, button) in orders[n].fingers) == down)
        took = {}
        for number, panel in enumerate(wire.panels):
            before = orders[answer - 1].screens[number]
            ordered = groupby(orders[n].screens[number] for n in range(answer, len(orders)))
            wanted = [screen for screen, _ in islice(ordered, 2)]
            if draw(before) != draw(wanted[0]):  # the next may overtake it
                took[number] = panel.shown_at(*wanted, after=began) - began
        if (own := wire.number_of_panel(seat)) in took:
            (timings.marks if down else timings.outcomes).append(took[own])
        if took and not down:
            timings.all_panels.append(max(took.values()))
