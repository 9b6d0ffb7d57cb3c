"""A turn, as its player sees it. The source of dice gives the keys."""

from appliance.table.dice.real import slips
from appliance.table.dice.sources import source_of
from appliance.table.model import views
from appliance.table.model.scene import Call, Key, Keys, Prompt, Scene, refusing
from appliance.table.model.seats import DiceSource
from appliance.table.model.state import Table
from appliance.table.play.boards import forfeits, penalty_warning, round_in_words, scoreboard
from appliance.table.play.moves import has_thrown_a_win, pending_hold, plays, selected_hold
from appliance.table.turn.coach import coaching
from rules.record import replace


def scene(table: Table) -> Scene:
    game, seat = table.game, table.seat_up
    hold, roll, bank = _winning_keys(table) if has_thrown_a_win(table) else source_of(table).keys(table)
    # Taps for real dice may follow each other quickly, so there a turn is one prompt.
    throw = game.turn.throws if game.turn.throw and table.source is not DiceSource.REAL else 0
    return Scene(
        view=_view(table),
        seats=[seat],
        prompt=Prompt("turn", (seat, len(game.player.turns), throw, table.source)),
        hold=hold,
        roll=roll,
        bank=bank,
        slap=None if has_thrown_a_win(table) else source_of(table).slap(table),
        lit=[seat],
        call=Call.TURN,
        tip=slips.warning(table),
    )


def _winning_keys(table: Table) -> Keys:
    """It waits for a press, since a tray may have misread the throw."""
    win = Key("Win", plays(*pending_hold(table)))
    return Key("", refusing("Press ROLL to win")), win, win


def _view(table: Table) -> views.View:
    game, source = table.game, source_of(table)
    if not game.turn.begun:
        board = scoreboard(game, game.order, game.up, forfeits(game) or penalty_warning(game))
        if game.rounds and not board.note and board.goal != round_in_words(game):  # it is a total to beat
            board = replace(board, note=round_in_words(game))
        return replace(board, hint=source.help.before_a_turn)
    if has_thrown_a_win(table):
        return replace(source.view(table), hint="Misread? Long HOLD" * (table.source is DiceSource.TRAY))
    hold = selected_hold(table).dice if game.turn.throw else ()
    return replace(source.view(table), coaching=coaching(table, hold))
