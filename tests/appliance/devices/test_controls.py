import gc
import queue
import threading
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.config.wiring import BUILDS, SeatPins, Wiring
from appliance.devices.controls import Controls
from appliance.simulator.pins import VirtualPins
from appliance.table.model.seats import Button, Lit
from rules.record import replace

SIX, FOUR = BUILDS["six-seat"], BUILDS["four-seat"]
BARE = Wiring((SeatPins(4, 17, 27), SeatPins(22, 10, 9)))
each_build = pytest.mark.parametrize("wiring", BUILDS.values(), ids=list(BUILDS))


class Rig:
    def __init__(self, wiring, pins=None):
        self.edges = []
        self.pins = pins or VirtualPins(wiring)
        self.controls = Controls(self.pins.factory, wiring, lambda *edge: self.edges.append(edge))

    def levels(self, pin):
        return [each.state for each in self.pins.factory.pin(pin).states]

    def forget_levels(self):
        for pin in self.pins.factory.pins.values():
            pin.clear_states()

    def moved(self):
        return {pin.info.name for pin in self.pins.factory.pins.values() if len(pin.states) > 1}


@each_build
def test_every_button_reports_its_own_edges(wiring):
    rig = Rig(wiring)
    gc.collect()  # gpiozero holds its callbacks weakly
    seats = range(1, len(wiring.seats) + 1)
    presses = [(seat, button, down) for seat in seats for button in Button for down in (True, False)]
    for press in presses:
        rig.pins.press(*press)
    assert rig.edges == presses


def test_a_button_is_down_when_its_pin_is_grounded():
    rig = Rig(SIX)
    rig.pins.factory.pin(10).drive_low()
    assert rig.edges == [(2, Button.ROLL, True)]


def test_a_button_held_since_before_the_start_is_known_without_an_edge():
    pins = VirtualPins(SIX)
    pins.press(3, Button.BANK, True)
    rig = Rig(SIX, pins)
    assert (rig.controls.held(), rig.edges) == ([(3, Button.BANK)], [])
    pins.press(3, Button.BANK, False)
    assert (rig.controls.held(), rig.edges) == ([], [(3, Button.BANK, False)])


def test_the_controls_start_no_thread():
    before = set(threading.enumerate())
    with closing(Rig(SIX).controls):
        assert set(threading.enumerate()) <= before


@each_build
@given(data=st.data())
def test_the_lamps_go_straight_from_one_pattern_to_the_next(wiring, data):
    rig = Rig(wiring)
    seen = queue.SimpleQueue()
    rig.pins.on_change = lambda: seen.put(rig.pins.lit())
    patterns = st.builds(Lit, st.frozensets(st.integers(1, len(wiring.seats))), st.booleans())
    before = Lit()
    for lit in data.draw(st.lists(patterns, max_size=4)):
        rig.controls.light(lit)
        assert rig.pins.lit() == lit
        while not seen.empty():
            assert before.seats & lit.seats <= seen.get().seats <= before.seats | lit.seats
        before = lit


def test_the_shift_register_is_sent_its_last_output_first():
    rig = Rig(SIX)
    data, clock = rig.pins.factory.pin(16), rig.pins.factory.pin(20)
    clocked = []
    clock.watcher = lambda: clock.state and clocked.append(data.state)
    rig.forget_levels()
    rig.controls.light(Lit(frozenset({1, 3}), hits=True))
    assert clocked == [0, 1, 0, 0, 0, 1, 0, 1]
    assert rig.levels(21) == [0, 1, 0]


def test_the_shift_register_is_cleared_of_what_it_powered_up_with():
    pins = VirtualPins(SIX)
    assert pins.lit() != Lit()
    assert Rig(SIX, pins).pins.lit() == Lit()


@each_build
def test_no_pin_moves_without_a_change(wiring):
    rig = Rig(wiring)
    for _ in range(2):
        rig.forget_levels()
        rig.controls.light(Lit(frozenset({2})))
        rig.controls.sound(880)
    assert rig.moved() == set()


def test_the_buzzer_plays_its_whole_range_and_rests_low_with_no_wave():
    rig = Rig(SIX)
    for hertz in (110, 7040, None):
        rig.controls.sound(hertz)
        assert rig.pins.tone() == hertz
    assert rig.levels(18) == [0, 0.5, 0]
    assert rig.pins.factory.pin(18).frequency is None


@pytest.mark.parametrize("hertz", [0, 109, 7041])
def test_a_note_out_of_range_is_refused(hertz):
    with pytest.raises(ValueError, match="110 to 7040 Hz"):
        Rig(SIX).controls.sound(hertz)


@each_build
def test_closing_puts_everything_out_and_frees_the_pins(wiring):
    rig = Rig(wiring)
    rig.controls.light(Lit(frozenset({1, 4}), hits=True))
    rig.controls.sound(440)
    rig.controls.close()
    rig.controls.close()
    rig.pins.press(1, Button.ROLL, True)
    assert (rig.pins.lit(), rig.pins.tone(), rig.edges) == (Lit(), None, [])
    assert Rig(wiring, rig.pins).controls.held() == [(1, Button.ROLL)]


def test_a_box_with_only_buttons_works():
    rig = Rig(BARE)
    rig.forget_levels()
    rig.controls.light(Lit(frozenset({1}), hits=True))
    rig.controls.sound(440)
    rig.controls.reset_panel()
    assert (rig.pins.lit(), rig.pins.tone(), rig.moved()) == (Lit(), None, set())


def test_the_panel_is_reset_by_one_low_pulse_and_given_100_ms(monkeypatch):
    rig, waits = Rig(replace(FOUR, panel_reset=25)), []
    rig.forget_levels()
    monkeypatch.setattr("time.sleep", lambda seconds: waits.append((rig.levels(25)[-1], seconds)))
    rig.controls.reset_panel()
    assert (rig.levels(25), waits) == ([1, 0, 1], [(0, 0.001), (1, 0.1)])


class Miswired(Rig):
    """The box is wired one way, and the settings say another."""

    def __init__(self, box, settings, held=()):
        pins = VirtualPins(box)
        for seat, button in held:
            pins.press(seat, button, True)
        super().__init__(settings, pins)
        self.found = []
        self.controls.check_wiring(self.found.append)

    def driven(self):
        return [pin for pin in (16, 20, 21, 23, 24) if self.levels(pin)[-1]]


ALL_FOUR = Lit(frozenset({1, 2, 3, 4}), hits=True)


@each_build
def test_a_box_that_matches_its_settings_raises_no_doubt(wiring):
    rig = Miswired(wiring, wiring, held=[(4, Button.ROLL)])
    rig.controls.light(ALL_FOUR)
    assert (rig.found, rig.pins.lit()) == ([], ALL_FOUR)


@pytest.mark.parametrize(("seat", "button"), [(5, Button.BANK), *((6, button) for button in Button)])
@pytest.mark.parametrize("at_the_start", [True, False])
def test_a_button_that_four_seats_lack_keeps_the_lamps_out_of_seat_5(seat, button, at_the_start):
    rig = Miswired(SIX, FOUR, held=[(seat, button)] * at_the_start)
    if not at_the_start:
        rig.controls.light(ALL_FOUR)
        rig.pins.press(seat, button, True)
    rig.controls.light(ALL_FOUR)
    [found] = rig.found
    assert found.sign == f"Seat {seat} {button.name} was pressed"
    assert "--wiring six-seat" in found.fix
    assert rig.driven() == [16, 20, 21]


def test_a_lamp_pin_that_meets_a_closed_button_is_let_down_at_once_and_for_good():
    rig = Miswired(SIX, FOUR, held=[(5, Button.HOLD)])
    rig.forget_levels()
    for lit in (ALL_FOUR, Lit(), ALL_FOUR):
        rig.controls.light(lit)
    assert (rig.levels(23), rig.levels(24)) == ([0, 1, 0], [0])
    assert [found.sign for found in rig.found] == ["Seat 5 HOLD was pressed"]


def test_any_other_shorted_lamp_is_named_and_the_rest_still_light():
    rig = Miswired(FOUR, FOUR)
    rig.pins.factory.pin(20).grounded = True
    rig.controls.light(ALL_FOUR)
    assert [found.sign for found in rig.found] == ["The lamp on GPIO 20 is shorted"]
    assert rig.driven() == [16, 21, 23, 24]


@pytest.mark.parametrize("pin", [23, 24])
def test_a_lamp_that_presses_seat_5_points_to_four_seats(pin):
    pins = VirtualPins(FOUR)
    pins.factory.pin(pin).grounded = True
    found = []
    Rig(SIX, pins).controls.check_wiring(found.append)
    assert ["--wiring four-seat" in each.fix for each in found] == [True]


def test_a_builders_own_wiring_may_use_the_spare_pins_for_anything():
    rig = Miswired(SIX, replace(FOUR), held=[(6, Button.ROLL)])
    rig.controls.light(ALL_FOUR)
    assert (rig.found, rig.driven()) == ([], [16, 20, 21, 23, 24])


def test_the_virtual_pins_announce_each_change_once():
    rig = Rig(SIX)
    seen = []
    rig.pins.on_change = lambda: seen.append((rig.pins.lit(), rig.pins.tone()))
    rig.pins.press(1, Button.HOLD, True)
    rig.controls.light(lit := Lit(frozenset({2, 5})))
    for hertz in (440, 880, None):
        rig.controls.sound(hertz)
    assert seen == [(lit, None), (lit, 440), (lit, 880), (lit, None)]


def test_the_virtual_pins_forget_their_past():
    rig = Rig(SIX)
    for number in range(100):
        rig.controls.light(Lit(hits=number % 2 == 0))
    assert len(rig.levels(20)) < 100


@pytest.mark.parametrize("seat", [0, 5])
def test_a_seat_that_is_not_there_cannot_be_pressed(seat):
    with pytest.raises(ValueError, match=f"no seat {seat}"):
        VirtualPins(FOUR).press(seat, Button.ROLL, True)
