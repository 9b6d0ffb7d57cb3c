"""The only place that decides that a press does not count.

It holds back a tap that was likely meant for the screen before, and that could do harm on this one. The first
follows from how each seat's `Prompt` has changed, and the second from the `Stakes` of its key.
"""

from collections.abc import Hashable, Iterable, Mapping

from appliance.table.dice.real import slips
from appliance.table.dice.tray.throws import Doubt, Tray
from appliance.table.model.inputs import Gesture, Kind
from appliance.table.model.scene import WATCHING, Call, Key, Prompt, Scene, Stakes
from appliance.table.model.seats import Button, Millis, Seat
from appliance.table.model.sounds import Sound
from appliance.table.model.state import Table
from appliance.table.model.views import Listing
from appliance.table.play.banking import may_have_won
from appliance.table.scenes import mode_of, scene_for
from rules.record import Record, replace

TREMOR = 130  # nobody means a second tap any sooner
DOUBLE_TAP = 330  # nobody answers a new screen any sooner
SURPRISE = 1_300  # for someone who is looking at their dice to notice that the screen has changed
HURRYING = 600  # between the taps of someone who is hurrying the computer
QUESTION_KEEPS = 10_000  # after which its player may have forgotten it, and be entering dice
_TOO_QUICK = "Too quick: tap ignored"


class Sighting(Record, frozen=True):
    """What a seat was last shown."""

    prompt: Prompt
    since: Millis
    row: Hashable = None
    covered: bool = False  # by a moment, though it must be seen
    poised: bool = False  # its player may have a finger on the way
    watched_until: Millis = 0  # when the last turn of a computer ended


class Drumming(Record, frozen=True):
    """Taps that were begun for something else. None counts until there is a gap."""

    last: Millis
    gap: Millis


class Guards(Record, frozen=True):
    until: Mapping[tuple[Seat, Button], Millis] = {}
    drumming: Mapping[Seat, Drumming] = {}
    seen: Mapping[Seat, Sighting] = {}


def guarded_until(table: Table, seat: Seat, button: Button) -> Millis:
    return max(table.get(Guards).until.get((seat, button), 0), _drumming_until(table, seat))


def held_back(table: Table, scene: Scene, key: Key | None, press: Gesture) -> Table | None:
    """The table that says why this press does not count, or None if it does."""
    seat = press.seat
    stakes = key.stakes if key and key.label and not key.barred else Stakes.NONE
    if table.blank or (table.dozing and stakes is Stakes.HIGH):
        return _ignored(_guarding(_noticed(table, seat), seat), press, "That woke the box. Press again")
    if press.kind is Kind.LONG:
        return None
    is_asked = seat in scene.seats and scene.prompt != WATCHING
    if is_asked and press.began < table.get(Guards).seen[seat].watched_until:
        return _drumming(table, seat, HURRYING)  # it was to hurry the computer, which has finished
    if is_asked and press.began < _drumming_until(table, seat):
        return _ignored(_drumming(table, seat, table.get(Guards).drumming[seat].gap), press, _TOO_QUICK)
    if stakes is Stakes.NONE:
        return None
    if press.began < guarded_until(table, seat, press.button):
        return _ignored(_after_an_ignored_tap(table, press, stakes), press, _TOO_QUICK)
    if scene.moment and scene.must_be_seen:
        return _noticed(table, seat).uncovered().sound(Sound.IGNORED)
    if scene.call is Call.ANSWER and _may_be_forgotten(table, seat):
        return (
            _drumming(_noticed(table, seat), seat, DOUBLE_TAP)
            .say(f"Tap ignored. Your {'win' if may_have_won(table) else 'bank'} needs an answer")
            .sound(Sound.QUESTION)
        )
    return None


def guard(before: Table, table: Table, gesture: Gesture | None = None) -> Table:
    """After any change: notes what each seat is now shown, and guards those for whom it is new."""
    mode, was_seen, seen = mode_of(table), table.get(Guards).seen, {}
    for seat in table.house.seats:
        scene = scene_for(table, seat, mode)
        new = _sighting(table, seat, scene)
        old = was_seen.get(seat, new)
        if gesture and gesture.seat == seat:
            table = _after_a_press(before, table, gesture, old, scene)
        elif (new.prompt, new.row) != (old.prompt, old.row):
            surprised = old.poised and not _thrown(before, table)
            table = _guarding(table, seat, SURPRISE if surprised else DOUBLE_TAP)
        if old.covered and not new.covered:
            table = _guarding(table, seat)
        elif new.prompt == old.prompt:
            new = replace(new, since=old.since)
        if new.prompt != old.prompt and seat in scene.seats:
            table = table.waiting_afresh()
        seen[seat] = replace(new, watched_until=table.now if old.prompt == WATCHING else old.watched_until)
    return table.update(Guards, seen=seen)


def shown_at(table: Table, at: Millis) -> Table:
    """After a slow commit, a guard starts when the new prompt can be seen."""
    guards = table.get(Guards)
    fresh = {seat for seat, seen in guards.seen.items() if seen.since == table.now}
    if not fresh:
        return table
    seen = {seat: replace(seen, since=at) if seat in fresh else seen for seat, seen in guards.seen.items()}
    until = {
        (seat, button): until + at - table.now if seat in fresh and until > table.now else until
        for (seat, button), until in guards.until.items()
    }
    return table.update(Guards, seen=seen, until=until)


def _may_be_forgotten(table: Table, seat: Seat) -> bool:
    """A table pauses to cheer a win, so that question keeps until someone else tries to play on."""
    since = table.get(Guards).seen[seat].since
    return table.now >= since + QUESTION_KEEPS and (table.touched_at > since or not may_have_won(table))


def _after_a_press(before: Table, table: Table, press: Gesture, old: Sighting, scene: Scene) -> Table:
    """The player expects a change, but may press twice."""
    seat, button = press.seat, press.button
    if press.kind is Kind.LONG:  # if it opened nothing, a finger is still on its way to choose a row
        return table if table.dialog_at(seat) else _guarding(table, seat, SURPRISE, set(Button) - {button})
    if old.prompt == WATCHING:
        return _drumming(table, seat, HURRYING)
    if scene.prompt == old.prompt and table.match is before.match:
        return table
    others = {key: until for key, until in table.get(Guards).until.items() if key[0] != seat}
    table = table.update(Guards, until=others)  # they have answered the last screen, so they had seen it
    if scene.prompt == old.prompt:
        return table
    if _goes_straight_on(before, table, seat, scene):
        return _guarding(table, seat, TREMOR, [button])
    # BANK leaves lists and ends turns, so it is the one pressed again when unsure, and the costliest.
    another_question = scene.call is Call.ANSWER or (table.get(Tray).query and not table.dialog_at(seat))
    if another_question or (button is Button.BANK and scene.prompt.topic != old.prompt.topic):
        table = _guarding(table, seat, SURPRISE, [button])
    return _guarding(table, seat)


def _goes_straight_on(before: Table, table: Table, seat: Seat, scene: Scene) -> bool:
    """From one list into the next, or from a set of dice to those beside it, as people do without looking."""
    if not before.dialog_at(seat):
        return False
    if table.dialog_at(seat):
        return isinstance(scene.view, Listing)
    steps = len(table.playing.history.steps) - len(before.playing.history.steps) if before.in_game else 0
    return (
        steps == 1
        and before.which_turn == table.which_turn
        and table.game.turn.points > before.game.turn.points
    )


def _sighting(table: Table, seat: Seat, scene: Scene) -> Sighting:
    asked = seat in scene.seats and scene.prompt != WATCHING
    poised = asked and (table.in_game or table.dialog_at(seat) is not None)
    return Sighting(scene.prompt, table.now, scene.row, scene.must_be_seen and bool(scene.moment), poised)


def _thrown(before: Table, table: Table) -> bool:
    """Whoever throws into the tray is watching for the reading, as they would after a press."""
    nudged = (query := table.get(Tray).query) is not None and query.doubt is Doubt.NUDGED
    return before.tray_works and table.tray_works and before.tray_report != table.tray_report and not nudged


def _after_an_ignored_tap(table: Table, press: Gesture, stakes: Stakes) -> Table:
    """Where little is at stake, a second try counts. A chattering switch keeps the guard up."""
    until, key = table.get(Guards).until, (press.seat, press.button)
    if stakes is Stakes.LOW:
        table = table.update(Guards, until={**until, key: min(until.get(key, 0), table.now + DOUBLE_TAP)})
    return _guarding(table, press.seat, TREMOR, [press.button])


def _noticed(table: Table, seat: Seat) -> Table:
    """The tap only brings the screen to its player's attention, so their next one will count."""
    seen = table.get(Guards).seen
    seen = {**seen, seat: replace(seen[seat], since=table.now)}
    return table.touched().waiting_afresh().update(Guards, seen=seen)


def _ignored(table: Table, press: Gesture, why: str) -> Table:
    return slips.not_counted(table.ignore(why), press)


def _guarding(
    table: Table, seat: Seat, lasts: Millis = DOUBLE_TAP, buttons: Iterable[Button] = Button
) -> Table:
    until = table.get(Guards).until
    longer = {(seat, button): max(until.get((seat, button), 0), table.now + lasts) for button in buttons}
    return table.update(Guards, until={**until, **longer})


def _drumming(table: Table, seat: Seat, gap: Millis) -> Table:
    return table.update(Guards, drumming={**table.get(Guards).drumming, seat: Drumming(table.now, gap)})


def _drumming_until(table: Table, seat: Seat) -> Millis:
    drumming = table.get(Guards).drumming.get(seat)
    return drumming.last + drumming.gap if drumming else 0
