"""While the box takes its own turn, or its opening throw. Everyone watches, and any tap hurries it."""

from appliance.table.computers.moves import has_shown_its_hold, hurry, intention
from appliance.table.model import views
from appliance.table.model.scene import WATCHING, Key, Scene, Stakes
from appliance.table.model.seats import Seat
from appliance.table.model.state import Table
from appliance.table.play.boards import penalty_warning, scoreboard, turn_view
from appliance.table.play.moves import has_thrown_a_win, selected_hold
from appliance.table.starting import opening
from appliance.table.starting.arrivals import arriving


def scene(table: Table, seat: Seat) -> Scene:
    if table.in_game:
        view, watchers = _turn(table), [table.playing.seats[player] for player in table.game.present]
    else:
        view, watchers = opening.standings(table, [seat]), sorted(table.memory.seats_in_use)
    # A latecomer's seat has keys of its own.
    watchers = [each for each in watchers if each not in arriving(table)] or watchers
    unlabelled = Key("", hurry)
    return Scene(
        view=view,
        seats=watchers,
        prompt=WATCHING,
        hold=unlabelled,
        roll=Key("Hurry", hurry, Stakes.NONE),
        bank=unlabelled,
        lit=[seat],
    )


def _turn(table: Table) -> views.View:
    game = table.game
    if not game.turn.throw:
        return scoreboard(game, game.order, game.up, penalty_warning(game))
    if has_thrown_a_win(table):
        return turn_view(table.playing.history, selected_hold(table))
    if not (has_shown_its_hold(table) and (plan := intention(table))):
        return turn_view(table.playing.history, None, "Thinking...")
    hold, banks = plan
    then = "banks" if banks else f"throws {game.dice_left_after(hold)}"
    return turn_view(table.playing.history, selected_hold(table), f"Keeps these, and {then}")
