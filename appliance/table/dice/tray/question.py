"""A reading from the tray that waits for the player's word."""

from appliance.table.dice.shared import bank
from appliance.table.dice.tray.keys import HELP
from appliance.table.dice.tray.throws import (
    Doubt,
    Query,
    Tray,
    accept,
    dealt_with,
    dice_expected,
    differ,
    doubt_about,
    fitting_holds,
    ignore,
    is_ready,
)
from appliance.table.model import views
from appliance.table.model.dialog import Dialog, Topic
from appliance.table.model.scene import Call, Key, Prompt, Scene
from appliance.table.model.seats import Seat
from appliance.table.model.state import Table
from appliance.table.play.announcing import or_more
from appliance.table.play.banking import totals_at_risk
from appliance.table.play.moves import play, selected_hold
from rules.actions import Hold, Roll
from rules.record import replace
from rules.ruleset import MOST_DICE
from rules.ruleset.describing import dice_noun
from rules.scoring import legal_holds

_FIX = Key("Fix", lambda table, seat: table.showing(Dialog(seat, (Topic.FIX_READING,))))


def scene(table: Table, query: Query, seat: Seat) -> Scene:
    """With a later throw waiting, it shows both. The later one is then asked about in its turn."""
    later = next((mark.faces for mark in table.memory.tray_waiting if mark != query.mark), ())
    fits = len(query.faces) in dice_expected(table)
    is_zonk = fits and table.in_game and not legal_holds(query.faces, table.game.rules)
    if is_zonk and query.doubt is not Doubt.NUDGED:
        question = f"Is {'the 1st' if later else 'this'} your {table.game.rules.bust}?"
    else:
        question = "Count the 1st throw?" if later and fits else _question(table, query)
    scene = Scene(
        view=views.Throw(table.name_at(seat), query.faces[:MOST_DICE], question, later=later[:MOST_DICE]),
        seats=[seat],
        prompt=Prompt("reading", (query, later)),
        hold=_FIX,
        roll=Key("Yes" if fits else "", lambda table, _: accept(table, query.faces, query.mark)),
        bank=Key("No" if fits else "Ignore", lambda table, _: ignore(table, query)),
        lit=[seat],
        call=Call.TURN,
        must_be_seen=True,
        tip="" if fits or later else "Throw again, or fix it",
    )
    if query.doubt is Doubt.UNBANKED:
        return _about_the_bank(table, query, scene)
    return _about_the_hold(table, query, scene) if query.doubt is Doubt.WHICH_HOLD else scene


def _about_the_bank(table: Table, query: Query, scene: Scene) -> Scene:
    """Whoever threw may answer too, since the one who forgot has stopped looking."""
    game = table.game
    name, points = game.player.name, or_more(totals_at_risk(table))
    following = next(number for number in game.around_from(game.up) if number in game.present)
    seats = [table.seat_up, table.playing.seats[following]]

    def bank_first(table: Table, seat: Seat) -> Table:
        table = bank(table.update(Tray, query=None), HELP)
        if not is_ready(table) or doubt_about(table, query.mark):
            return table  # the throw waits, and is asked about in its turn
        return accept(table, query.faces, query.mark).say(f"{name} banked {points}")

    whose = f"{game.players[following].name}'s throw?"
    view = views.Throw(whose, query.faces, f"Bank {points} for {name} first?")
    return replace(
        scene,
        view=view,
        seats=seats,
        roll=Key("Yes", bank_first),
        bank=Key("No", lambda table, _: ignore(table, query)),
        tip="",
    )


def _about_the_hold(table: Table, query: Query, scene: Scene) -> Scene:
    """The number of dice thrown does not fit the hold that was shown. Either may be wrong."""
    holds = fitting_holds(table, count := len(query.faces))
    place = table.get(Tray).hold_shown % len(holds)
    entries = tuple(views.Entry("", f"{hold.points:,}", hold.dice) for hold in holds)
    why = f"{count} {dice_noun(count)} thrown, so not {selected_hold(table).points:,}"

    def choose(table: Table, seat: Seat) -> Table:
        return play(dealt_with(table, query.mark, scored=True), Hold(holds[place].dice), Roll(query.faces))

    several = differ(holds)
    title = "Which did you hold?" if several else "Held one of these?" if holds[1:] else "Held only this?"
    return replace(
        scene,
        view=views.Listing(title, entries, place if several else -1, why),
        hold=Key("Next", lambda table, _: table.update(Tray, hold_shown=place + 1)) if several else _FIX,
        roll=Key("Choose" if several else "Yes", choose),
        bank=Key("No", lambda table, _: ignore(table, query)),
    )


def _question(table: Table, query: Query) -> str:
    count, expected = len(query.faces), dice_expected(table)
    if count not in expected:
        a_choice = len(expected) > 1
        asked_for = table.game.dice_left_after(selected_hold(table).dice) if a_choice else min(expected)
        return f"Read {count} {dice_noun(count)}, not {asked_for}"
    if query.doubt is Doubt.NUDGED:
        return "Is this a new throw?"
    return "Use these dice?" if query.doubt is Doubt.LYING else "Read right?"
