"""The press that a player was about to make never answers a question that they have not seen.

Every scene gets this from its prompt alone: when what a seat is asked changes, its taps wait.
"""

from appliance.table.model.inputs import Gesture, Kind
from appliance.table.model.scene import Call, Scene
from appliance.table.model.seats import Button, Millis, Seat
from appliance.table.model.state import SURPRISE, Doubt, Sighting, Table
from appliance.table.scenes import mode_of, scene_for
from rules.record import replace


def guard(before: Table, table: Table, gesture: Gesture | None = None) -> Table:
    """Notes what each seat is now shown, and deafens those for whom it is new."""
    mode = mode_of(table)
    for seat in table.house.seats:
        scene = scene_for(table, seat, mode)
        new = _sighting(table, seat, scene)
        old = table.attention.seen.get(seat, new)
        press = gesture if gesture and gesture.seat == seat else None
        if new.prompt != old.prompt:
            if press:
                table = _after_a_press(before, table, press, old, scene)
            else:
                table = table.deafen([seat]) if _thrown(before, table) else _unasked(table, seat, old)
            table = table.attend(waiting_since=table.now) if seat in scene.seats else table
        elif new.row != old.row and not press:
            table = _unasked(table, seat, old)
        elif old.covered and not new.covered:
            table = table.deafen([seat])
        else:
            new = replace(new, since=old.since)
        table = table.attend(seen={**table.attention.seen, seat: new})
    return table


def shown_at(table: Table, at: Millis) -> Table:
    """After a slow commit, a guard starts when the new prompt can be seen."""
    fresh = {seat for seat, seen in table.attention.seen.items() if seen.since == table.now}
    seen = {
        seat: replace(seen, since=at) if seat in fresh else seen
        for seat, seen in table.attention.seen.items()
    }
    deaf_until = {
        (seat, button): until + at - table.now if seat in fresh and until > table.now else until
        for (seat, button), until in table.attention.deaf_until.items()
    }
    return table.attend(seen=seen, deaf_until=deaf_until)


def _sighting(table: Table, seat: Seat, scene: Scene) -> Sighting:
    asked = seat in scene.seats
    poised = asked and (table.in_game or table.dialog_at(seat) is not None)
    return Sighting(scene.prompt, table.now, scene.row, scene.must_be_seen and bool(scene.moment), poised)


def _thrown(before: Table, table: Table) -> bool:
    """Whoever throws into the tray is watching for the reading, as they would after a press."""
    was, now = before.tray, table.tray
    nudged = now.query is not None and now.query.doubt is Doubt.NUDGED
    return was.works and now.works and was.report != now.report and not nudged


def _unasked(table: Table, seat: Seat, old: Sighting) -> Table:
    """Time or another seat has changed the prompt, perhaps under a finger that is on its way."""
    return table.deafen([seat], lasts=SURPRISE) if old.poised else table.deafen([seat])


def _after_a_press(before: Table, table: Table, press: Gesture, old: Sighting, scene: Scene) -> Table:
    """The player expects a change, but may press twice."""
    seat = press.seat
    if press.kind is Kind.LONG:
        return table
    if before.dialog_at(seat) and mode_of(before).prompt == mode_of(table).prompt:
        table = table.deafen([seat], [press.button])  # a 1 may follow hard on a triple from the list
    else:
        table = table.deafen([seat])
    # BANK leaves lists and ends turns, so it is the one pressed again when unsure, and the costliest.
    about_dice = scene.call is Call.ANSWER or (table.tray.query and not table.dialog_at(seat))
    costly = about_dice or (press.button is Button.BANK and scene.prompt.topic != old.prompt.topic)
    return table.deafen([seat], [press.button], SURPRISE) if costly else table
