"""The box's own moves, made one at a time and slowly enough to follow."""

from appliance.table.computers.advice import advice, giving_up
from appliance.table.model.seats import Millis, Seat
from appliance.table.model.sounds import Sound
from appliance.table.model.state import Table, Timer
from appliance.table.play.moves import choose_hold, has_thrown_a_win, pending_hold, play, throw_dice
from appliance.table.service import selftest
from appliance.table.starting.arrivals import arriving
from appliance.table.starting.moves import computers_to_throw, throw_for_the_opening
from rules.actions import Bank, Hold
from rules.record import Record
from rules.referee import judge
from rules.refusals import Refusal
from rules.scoring import Dice, legal_holds
from rules.strategy.advice import Character, play_of

BEFORE_A_THROW = 400  # the first of a turn
TO_SEE_THE_DICE = 600
TO_SEE_THE_HOLD = 900
HURRIED_PAUSE = 300
_TURNS_TO_LEARN = 2  # hurried in this many, it stays quick for the game


class Hurry(Record, frozen=True):
    game: object = None
    turns: frozenset[object] = frozenset()


def seat_to_move(table: Table) -> Seat | None:
    """Where the box sits, if the table is waiting for it."""
    if table.memory.opening:
        return next(iter(computers_to_throw(table)), None)
    waited_for = table.in_game and table.game.player.computer and not (table.game.over or table.game.owing)
    return table.seat_up if waited_for else None


def timer(table: Table) -> Timer | None:
    """It waits for every list and moment, so that a person can always read, or undo."""
    if seat_to_move(table) is None or _is_held_up(table) or table.dozing:
        return None
    if _is_thinking(table):
        return giving_up(table, hurried=table.which_turn in _hurried_turns(table))
    return Timer(table.waiting_since + _pause(table), move)


def follow(before: Table, table: Table) -> Table:
    return table.waiting_afresh() if _is_held_up(before) and seat_to_move(table) else table


def _pause(table: Table) -> Millis:
    hurried = _hurried_turns(table)
    if table.which_turn in hurried or len(hurried) >= _TURNS_TO_LEARN:
        return HURRIED_PAUSE
    if not (table.in_game and table.game.turn.throw):
        return BEFORE_A_THROW
    if has_thrown_a_win(table):
        return TO_SEE_THE_DICE + TO_SEE_THE_HOLD
    return TO_SEE_THE_HOLD if has_shown_its_hold(table) else TO_SEE_THE_DICE


def _hurried_turns(table: Table) -> frozenset[object]:
    hurry = table.get(Hurry)
    return hurry.turns if table.in_game and hurry.game == table.playing.id else frozenset()


def _is_held_up(table: Table) -> bool:
    return bool(table.dialogs or table.moments or selftest.is_running(table) or arriving(table))


def move(table: Table) -> Table:
    """Throws, or shows its hold, or plays it."""
    table = table.waiting_afresh()
    if table.memory.opening:
        return throw_for_the_opening(table, computers_to_throw(table)[0])
    if not table.game.turn.throw:
        return throw_dice(table)
    if has_thrown_a_win(table):
        return play(table, *pending_hold(table))
    if (plan := intention(table)) is None:
        return table
    hold, banks = plan
    if not has_shown_its_hold(table):
        return choose_hold(table, hold).sound(Sound.HELD_SET)
    return play(table, Hold(hold), Bank()) if banks else throw_dice(table, Hold(hold))


def hurry(table: Table, seat: Seat) -> Table:
    if table.in_game:
        table = table.update(Hurry, game=table.playing.id, turns=_hurried_turns(table) | {table.which_turn})
    return table if table.moments else move(table)


def has_shown_its_hold(table: Table) -> bool:
    return table.memory.chosen is not None and table.memory.chosen.place == table.playing.throw_place


def intention(table: Table) -> tuple[Dice, bool] | None:
    """Its hold and whether it will bank, or None while it is thinking."""
    game = table.game
    if (advised := advice(table)) is None:
        return None
    if advised:
        chosen = play_of(Character(table.playing.person(game.up).computer), advised[0])
        if not (chosen.bank and isinstance(judge(game, Hold(chosen.hold), Bank()), Refusal)):
            return chosen.hold, chosen.bank
    richest = legal_holds(game.turn.throw, game.rules)[0].dice  # the solver has failed, and the game goes on
    return richest, not isinstance(judge(game, Hold(richest), Bank()), Refusal)


def _is_thinking(table: Table) -> bool:
    return table.in_game and bool(table.game.turn.throw) and advice(table) is None
