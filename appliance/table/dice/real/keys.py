"""HOLD enters a 1, ROLL a 5, a long HOLD any set, and a slap a Zonk. They stand in for a lost tray too."""

from appliance.table.dice.real.slips import checked_first, has_missed
from appliance.table.dice.shared import bank_key, choosing_view, goes_too_far, ready_for_dice
from appliance.table.dice.source import Help, Source
from appliance.table.model import views
from appliance.table.model.scene import Key, Keys, Stakes, refusing
from appliance.table.model.state import Table
from appliance.table.play.banking import totals_at_risk
from appliance.table.play.boards import turn_view
from appliance.table.play.made_up import name_of
from appliance.table.play.moves import no_score, pending_hold, plays
from appliance.table.starting.opening import claiming
from rules.actions import Hold, Zonk
from rules.game import Game
from rules.record import replace
from rules.scoring import score

HELP = Help(
    about="You enter what you hold",
    keys={"Keep a 1": "HOLD", "Keep a 5": "ROLL", "Keep a set": "long HOLD"},
    first_time="Throw. Tap the dice you keep",
    before_a_turn="Triples: long HOLD",
    in_a_turn="Throw {}. Triples: long HOLD",
    throw_on="Throw, and tap what you keep",
    other_hold="Long HOLD picks another hold",
    coach_chooses="Keep only",
)


def _keys(table: Table) -> Keys:
    """They mean the same with a throw on the screen from another source: its hold goes in with them."""
    ones, fives = _single_key(table, 1), _single_key(table, 5)
    if table.game.turn.begun:
        bank = bank_key(table, HELP)
        could_matter = has_missed(table) and not goes_too_far(table, totals_at_risk(table))
        return ones, fives, checked_first(table, bank) if could_matter else bank
    if table.stands_in_for_tray:  # its player may have thrown into it, and be banking that
        why = f"No tray: tap what you keep. {table.game.rules.bust}? Long ROLL"
        return ones, fives, Key("No tray", refusing(why), barred=True)
    return ones, fives, checked_first(table, _no_score_key(table))


def _single_key(table: Table, face: int) -> Key:
    scores = score([face], table.game.rules.scoring)
    if not scores:
        return Key("", refusing("Use a long HOLD"))
    return Key(
        f"Held {face}",
        plays(*pending_hold(table), Hold((face,))),
        Stakes.LOW,
        # No die yet: the press may turn out to be a long one, or a slap.
        meanwhile=lambda: ready_for_dice(table, _view(table), views.Lie.UNTHROWN),
    )


def _no_score_key(table: Table) -> Key:
    action = no_score(table)
    return Key(
        table.game.rules.bust if isinstance(action, Zonk) else "Nothing", plays(*pending_hold(table), action)
    )


def _view(table: Table) -> views.TurnView:
    if table.game.turn.throw:
        return choosing_view(table, HELP)
    hint = f"{_no_score_key(table).label}? Slap all three"
    return turn_view(table.playing.history, None, hint, _entered(table.game))


def _entered(game: Game) -> list[str]:
    """A pattern's dice are blank, so only its name shows that the right one was chosen."""
    if game.turn.holds and (name := name_of(game.turn.holds[-1], game.rules)):
        return [name.capitalize()]
    return ["Throw all"] if game.turn.in_limbo and game.rules.banking.must_roll_limbo else []


REAL = Source(
    help=HELP,
    opening=claiming,
    keys=_keys,
    view=_view,
    slap=lambda table: replace(_no_score_key(table), stakes=Stakes.LOW),
)
