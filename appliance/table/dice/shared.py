"""What more than one source of dice does alike: choosing a hold, mending a throw, and banking."""

from collections.abc import Iterable

from appliance.table.dice.source import Help
from appliance.table.model import views
from appliance.table.model.dialog import Dialog, Topic
from appliance.table.model.scene import Key, Keys, Stakes, refusing
from appliance.table.model.seats import Seat
from appliance.table.model.sounds import Sound
from appliance.table.model.state import Table
from appliance.table.play.banking import TooFar, bank_refusal, missing, narrowed, totals_at_risk
from appliance.table.play.boards import before_the_next_dice, can_bank, turn_view
from appliance.table.play.moves import choose_hold, pending_hold, play, selected_hold
from rules.actions import Amend, Bank, Together
from rules.ending import overshoots
from rules.groupings import Split, holds_that_may_win
from rules.record import replace
from rules.refusals import HoldMore, MustRoll, Refusal, ScoreMore
from rules.ruleset.describing import dice_noun
from rules.scoring import Dice, legal_holds


def is_up(table: Table, seat: Seat) -> bool:
    game = table.game if table.in_game else None
    return (
        game is not None and not (game.over or game.owing or game.player.computer) and seat == table.seat_up
    )


def choosing_view(table: Table, help_: Help) -> views.TurnView:
    game = table.game
    chosen = selected_hold(table) if game.turn.throw else None
    hint = help_.in_a_turn.format(game.dice_left_after(chosen.dice if chosen else ()))
    return turn_view(table.playing.history, chosen, hint)


def ready_for_dice(table: Table, view: views.TurnView, lie: views.Lie) -> views.TurnView:
    """With the coach's line kept clear, so that the dice land in their places."""
    coaching = views.Coaching("") if table.memory.choices.coach else None
    return replace(before_the_next_dice(view, lie), coaching=coaching)


def choosing_keys(table: Table, help_: Help, roll: Key, how_to_throw: str) -> Keys:
    """For a source whose throws the box can see."""
    game, not_yet = table.game, Key("", refusing(how_to_throw))
    if not game.turn.throw:
        return not_yet, roll, bank_key(table, help_) if game.turn.begun else not_yet
    holds, chosen = legal_holds(game.turn.throw, game.rules), selected_hold(table)
    following = holds[(holds.index(chosen) + 1) % len(holds)]
    if following == chosen:
        return Key("", refusing("That is the only hold")), roll, bank_key(table, help_)
    return (
        Key("Other", lambda table, _: choose_hold(table, following.dice), Stakes.NONE),
        roll,
        bank_key(table, help_),
    )


def amend(table: Table, faces: Dice) -> Table:
    return table if faces == table.game.turn.throw else play(table, Amend(faces))


def uncounted_throw(table: Table) -> Dice:
    """One that the tray read and the player refused, since the throw on the screen."""
    ignored = table.memory.tray_ignored
    return ignored.dice if ignored and ignored.place == table.playing.throw_place else ()


def goes_too_far(table: Table, totals: Iterable[int]) -> bool:
    """Whichever of them is banked."""
    return all(overshoots(table.game.player.total + points, table.game.rules) for points in totals)


def bank_key(table: Table, help_: Help) -> Key:
    if holds_that_may_win(table.game.turn, table.game.rules):
        return Key("Win?", lambda table, _: bank(table, help_))
    totals = totals_at_risk(table)
    refusal = bank_refusal(table, totals)
    label = missing(refusal, totals[-1]) if refusal else "Give up" if goes_too_far(table, totals) else "Bank"
    if uncounted_throw(table) and not refusal:
        return Key(label, lambda table, seat: table.showing(Dialog(seat, (Topic.BANK_WITHOUT,))))
    return Key(label, lambda table, _: bank(table, help_), barred=refusal is not None)


def bank(table: Table, help_: Help, answers: tuple[bool, ...] = ()) -> Table:
    """Banks the total that these answers leave, or asks how real dice were thrown. True is "one throw"."""
    left, table = narrowed(table, answers), table.remember(answers=None)
    asking = table.remember(answers=answers)
    if isinstance(left, Together):
        return play(table, left)
    if isinstance(left, Split) and not left.together:
        return asking.sound(Sound.QUESTION)
    totals = sorted(left.together + left.apart) if isinstance(left, Split) else [left]
    if refusal := bank_refusal(table, totals):
        return table.refuse(_with_a_way_on(table, help_, refusal))
    if isinstance(left, Split) and not goes_too_far(table, totals):
        return asking.sound(Sound.QUESTION)
    points = next(
        each for each in totals if not bank_refusal(table, [each])
    )  # of several, each loses the turn
    return play(table, *pending_hold(table), Bank(points if points != totals_at_risk(table)[0] else None))


def _with_a_way_on(table: Table, help_: Help, refusal: Refusal) -> str:
    game = table.game
    another_would_do = any(can_bank(game, hold.dice) for hold in legal_holds(game.turn.throw, game.rules))
    way_on = help_.other_hold if another_would_do else help_.throw_on
    match refusal:
        case HoldMore(dice):
            return f"{dice} more {dice_noun(dice)} to bank. {way_on}"
        case ScoreMore():
            return f"{refusal}. {way_on}"
        case MustRoll():
            return f"Limbo! No bank yet. {way_on}"
        case TooFar():
            return f"Too far. {way_on}"
        case _:
            return str(refusal)
