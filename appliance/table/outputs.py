"""What the screen and lamps show. Both follow from the state alone."""

from appliance.table import attention
from appliance.table.attention import Urgency
from appliance.table.computers.moves import seat_to_move
from appliance.table.guards import guarded_until
from appliance.table.model import views
from appliance.table.model.inputs import LONG_PRESS
from appliance.table.model.scene import Call, Scene
from appliance.table.model.seats import Button, Lit, Millis, Seat
from appliance.table.model.state import DOZE_AFTER, MOMENT_LASTS, Table
from appliance.table.model.views import Brightness, Lie, Screen
from appliance.table.people.hall_of_fame import hall_of_fame
from appliance.table.phone.access import live_codes
from appliance.table.play.banking import missing, unfinished_words
from appliance.table.routing import Buttons, stuck_words
from appliance.table.scenes import mode_of, scene_for
from appliance.table.service import selftest
from appliance.table.starting.arrivals import arriving
from appliance.table.step import next_due
from appliance.table.turn.call_list import call_list
from rules.game import Game
from rules.record import Record, replace
from rules.refusals import HoldMore

_NAME_FLASH = 1_000
_BOARD_PAGE = 3_000
_FAME_PAGE = 8_000
_COACH_PAGE = 3_000
_NOISE = 20  # any shorter press is
_TUMBLE_FRAME = 100
_COUNTDOWN_AFTER = 300  # longer than a tap


class Outputs(Record, frozen=True):
    screens: tuple[Screen, ...]  # one for each panel
    lit: Lit
    until: Millis | None  # when the table next has something to do or to show by itself
    first: int = 0  # the panel that someone is waiting to read


Timed = tuple[Screen, Millis | None]  # and when it next changes, if it does by itself


def outputs(table: Table) -> Outputs:
    due, panels = next_due(table), range(len(table.house.panels) or 1)
    if selftest.is_running(table):
        notice = table.notice.text if table.notice else ""
        tests = tuple(Screen(selftest.view(table, panel), notice=notice) for panel in panels)
        return Outputs(tests, selftest.lit(table), due)
    mode = mode_of(table)
    screens, changes = zip(*(_glass(table, mode, panel) for panel in panels), strict=True)
    until = min(filter(None, (due, attention.next_change(table, mode), *changes)), default=None)
    acting = table.get(Buttons).last_seat or min(mode.seats)
    return Outputs(screens, attention.lamps(table, mode), until, table.panel_of(acting))


def _glass(table: Table, mode: Scene, panel: int) -> Timed:
    seat = _reader(table, mode, panel)
    scene = scene_for(table, seat, mode)
    screen, changes = _screen(table, mode, scene, seat)
    pressers = [each for each in table.readers_with(seat) if each == seat or each in scene.seats]
    down = [] if table.dozing else [key for by, key in table.get(Buttons).down if by in pressers]
    screen = replace(screen, pressed=(Button.HOLD in down, Button.ROLL in down, Button.BANK in down))
    screen, changes = _meanwhile(table, scene, seat, screen) or (screen, changes)
    return replace(
        screen,
        unsaved=table.unsaved,
        brightness=_brightness(table),
        flipped=_faces_away(table, mode, seat),
    ), changes


def _reader(table: Table, mode: Scene, panel: int) -> Seat:
    """Whose scene a panel shows: the seat with a list open on it, one that is asked, or one that plays."""
    readers = [seat for seat in table.house.seats if table.panel_of(seat) == panel]
    steering = [dialog.seat for dialog in table.dialogs]
    playing = table.playing.seats if table.in_game else table.memory.seats_in_use
    claims = (steering, mode.seats, arriving(table), playing, *table.house.panels[panel : panel + 1])
    return min(readers or table.house.panels[panel], key=lambda seat: [seat not in each for each in claims])


def _faces_away(table: Table, mode: Scene, reader: Seat) -> bool:
    dialog = table.dialog_at(reader)
    watching = set(mode.seats) - table.computers.keys() if seat_to_move(table) else ()
    acting = [dialog.seat] if dialog else watching if mode.call is Call.NONE else mode.lit
    return bool(acting) and table.house.flips_for.issuperset(acting)


def _with_keys(view: views.View, scene: Scene) -> Screen:
    keys = [scene.key(button) for button in Button]
    hold, roll, bank = (key.label if key else "" for key in keys)
    no_hold, no_roll, no_bank = (bool(key and key.barred) for key in keys)
    legend = (hold, roll, bank) if hold or roll or bank else None
    return Screen(view, legend, scene.notice, barred=(no_hold, no_roll, no_bank))


def _meanwhile(table: Table, scene: Scene, seat: Seat, screen: Screen) -> Timed | None:
    """While a key is down, the turn makes ready for its dice, so that letting go has only to land them."""
    held = ((at, button) for (by, button), at in table.get(Buttons).down.items() if by == seat)
    for began, button in sorted(held):
        key = scene.key(button)
        if not (key and key.meanwhile) or table.dozing or began < guarded_until(table, seat, button):
            continue
        frame, changes = _turn_over(table, began + _NOISE, _TUMBLE_FRAME)
        if frame < 0:  # the key's mark goes first
            return screen, changes
        view = key.meanwhile()
        if any(die.lie is Lie.TUMBLING for die in view.dice):
            return _tumbling(table, scene, view, frame), changes
        return replace(_with_keys(view, scene), notice="", pressed=screen.pressed), None
    return None


def _tumbling(table: Table, scene: Scene, view: views.TurnView, frame: int) -> Screen:
    """The dice show that ROLL is down, so its key needs no mark. Held for longer, it would not land them."""
    dice = (replace(die, face=die.face + frame) if die.lie is Lie.TUMBLING else die for die in view.dice)
    view = replace(view, dice=tuple(dice))
    if (held := _NOISE + frame * _TUMBLE_FRAME) >= _COUNTDOWN_AFTER:
        opens = "" if isinstance(call_list(table, table.seat_up), str) else "Call"
        return Screen(view, countdown=views.Countdown("Let go to throw", opens, 100 * held // LONG_PRESS))
    if table.game.turn.throw:
        return replace(_with_keys(view, scene), notice="")
    return _with_first_keys(view, table.game)


def _with_first_keys(view: views.TurnView, game: Game) -> Screen:
    """Those of a turn that has no dice yet, most of which stay when the dice land."""
    to_hold = game.rules.banking.dice_held
    bank = missing(HoldMore(to_hold), 0) if to_hold > 1 else "Bank"
    return Screen(view, ("Other", f"Throw {game.dice_left}", bank), barred=(False, False, to_hold > 1))


def _screen(table: Table, mode: Scene, scene: Scene, seat: Seat) -> Timed:
    if scene.moment:
        return Screen(scene.moment, notice=scene.notice, tip=scene.tip), None
    screen = _with_keys(_with_stuck_button(table, scene.view), scene)
    if attention.urgency(table, mode) is Urgency.URGENT and mode.call is not Call.HIT:
        return _calling_by_name(table, mode, screen, seat)
    if table.dozing:
        return _dozing(table, mode, screen)
    screen = replace(screen, tip=scene.tip)
    if isinstance(board := screen.view, views.Scoreboard) and board.has_pages:
        since = table.waiting_since + MOMENT_LASTS if seat in scene.seats else 0
        page, changes = _turn_over(table, since, _BOARD_PAGE)
        return replace(screen, view=replace(board, page=max(page, 0))), changes
    if isinstance(turn := screen.view, views.TurnView) and turn.coaching and (screen.tip or turn.hint):
        # They take turns in one line. A tip is news, so it goes first.
        page, changes = _turn_over(table, table.waiting_since, _COACH_PAGE)
        return replace(screen, tip="" if page % 2 == bool(screen.tip) else screen.tip or turn.hint), changes
    return screen, None


def _dozing(table: Table, mode: Scene, screen: Screen) -> Timed:
    """Between games, the hall of fame takes turns with the screen."""
    if table.dialogs or mode.call is not Call.NONE or table.memory.opening or table.blank:
        return screen, None
    pages = [screen.view, *hall_of_fame(table), *live_codes(table)]
    if len(pages) == 1:
        return screen, None
    page, changes = _turn_over(table, table.touched_at + DOZE_AFTER, _FAME_PAGE)
    return Screen(pages[page % len(pages)], notice=screen.notice), changes


def _calling_by_name(table: Table, mode: Scene, screen: Screen, reader: Seat) -> Timed:
    """Dice or a question stay in sight between the names. The scoreboard of the one who is up can wait."""
    beat, changes = _turn_over(table, table.waiting_since, _NAME_FLASH)
    called = list(mode.lit)
    can_wait = isinstance(screen.view, views.Scoreboard) and reader in called
    round_, step = divmod(beat, 2 if can_wait else 4)
    seat = called[round_ % len(called)]
    if mode.call is Call.ANSWER:
        words = unfinished_words(table)
    else:
        words = "Your turn!" if table.panel_of(seat) == table.panel_of(reader) else "is up"
    name = views.Reminder(table.name_at(seat), step == 1, words)
    return replace(screen, view=name) if step < 2 else screen, changes


def _turn_over(table: Table, since: Millis, every: Millis) -> tuple[int, Millis]:
    count = (table.now - since) // every
    return count, since + (count + 1) * every


def _with_stuck_button(table: Table, view: views.View) -> views.View:
    stuck = table.get(Buttons).stuck
    if stuck and isinstance(view, views.Scoreboard):
        return replace(view, note=stuck_words(*stuck[0]))
    if stuck and isinstance(view, views.Lobby):
        return replace(view, hint=stuck_words(*stuck[0]))
    return view


def _brightness(table: Table) -> Brightness:
    if table.blank:
        return Brightness.OFF
    return Brightness.DIM if table.dozing else Brightness.FULL
