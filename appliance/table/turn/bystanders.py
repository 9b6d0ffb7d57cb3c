"""The seats that are not being asked: what they see, and why their taps do nothing."""

from appliance.table.dice.tray.throws import Tray
from appliance.table.model import views
from appliance.table.model.scene import Call, Key, Prompt, Scene
from appliance.table.model.seats import DiceSource, Seat
from appliance.table.model.state import Table
from appliance.table.model.views import Die, Lie, OwnScore
from appliance.table.play.banking import unfinished_words
from appliance.table.play.boards import PLACES, round_in_words, scoreboard, standing, turn_view
from appliance.table.play.moves import latest_bank, selected_hold
from appliance.table.starting import arrivals
from rules.ending import leader, ranking, total_to_beat
from rules.game import Game
from rules.record import replace
from rules.referee import hits_owed
from rules.ruleset import Finish

_LONG_PRESSES = ("Long tap:", "Call", "Menu")


def scene(table: Table, seat: Seat, mode: Scene) -> Scene:
    """They speak through notices, so that the dice stay on a screen that is shared."""
    waiting = Key("", lambda table, _: table.ignore(_with_own_total(table, seat, whose_go(table, mode))))
    shared = any(table.panel_of(seat) == table.panel_of(other) for other in mode.seats)
    view = mode.view if shared or not table.in_game else onlookers_view(table, seat, mode.view)
    keys = arrivals.keys(table, seat) or (replace(waiting, label=each, barred=True) for each in _LONG_PRESSES)
    hold, roll, bank = keys
    prompt = Prompt("waiting", (until,) if (until := arrivals.arriving(table).get(seat)) else ())
    return Scene(view=view, seats=(), prompt=prompt, hold=hold, roll=roll, bank=bank)


def watching(table: Table, seat: Seat, mode: Scene) -> Scene:
    """A computer's turn, in which a pod keeps its own score."""
    if _pod_owner(table, seat) is None or seat == table.seat_up:
        return mode
    return replace(mode, view=onlookers_view(table, seat, mode.view))


def onlookers_view(table: Table, seat: Seat, acting: views.View | None = None) -> views.View:
    """Their own score on a pod, and the standings on a shared panel. `acting` is what the player sees."""
    game, own = table.game, _pod_owner(table, seat)
    if game.owing:
        return _hits_on_the_board(table) if own is None else _hits_on_a_pod(table, own)
    if not game.turn.begun:
        if own is None:
            return scoreboard(game, game.order, game.up)
        return _own_score(game, own, game.player.name, "is up", _leader_or_goal(game, own, game.up))
    if not isinstance(acting, views.TurnView):  # they are being asked about it
        acting = turn_view(table.playing.history, selected_hold(table) if game.turn.throw else None)
    stake = f"{acting.at_risk:,}+" if acting.at_most > acting.at_risk else f"+{acting.at_risk:,}"
    if own is None:
        return replace(scoreboard(game, game.order, game.up), goal=f"{stake} at risk", dice=acting.dice)
    return _own_score(game, own, acting.name, stake if acting.at_risk else "is up", acting.dice)


def under_own_score(table: Table, seat: Seat, moment: views.View) -> OwnScore | None:
    """How someone else's turn has ended, as a pod shows it."""
    if (own := _pod_owner(table, seat)) is None:
        return None
    game = table.game
    match moment:
        case views.BankView(turn) if moment.seat != seat:
            view = _own_score(game, own, turn.name, f"+{turn.at_risk:,}", f"banked, now {turn.total:,}")
        case views.ZonkView(name, faces, lost, bust) if name != game.players[own].name:
            dice = tuple(Die(face, Lie.LOOSE) for face in faces)
            view = _own_score(game, own, name, bust.upper(), dice or (f"lost {lost:,}" if lost else ""))
        case _:
            return None
    return replace(view, awaited=False)


def _pod_owner(table: Table, seat: Seat) -> int | None:
    return table.playing.player_at(seat) if table.in_game and table.has_own_panel(seat) else None


def _own_score(
    game: Game, own: int, other: str, stake: str, below: tuple[Die, ...] | views.Standing | str
) -> OwnScore:
    me = replace(standing(game, own), owed=0)
    rank = f"{PLACES[me.place - 1]} of {len(game.players)}" if 0 < me.place <= len(PLACES) else ""
    return OwnScore(me, rank, other, stake, below)


def _hits_on_the_board(table: Table) -> views.Scoreboard:
    game, bank = table.game, latest_bank(table.playing.history)
    board = scoreboard(game, game.order, game.owing[0])
    goal = f"banked {bank.points:,}" if bank and bank.player == game.owing[0] else board.goal
    return replace(board, goal=goal, hint=f"* = {game.rules.hits.noun(1)} to settle")


def _hits_on_a_pod(table: Table, own: int) -> OwnScore:
    game, bank = table.game, latest_bank(table.playing.history)
    other = next((number for number in game.owing if number != own), game.up)
    name = game.players[other].name
    stake = _hits(game, other) if game.players[other].owed else "" if game.over else "is next"
    if game.players[own].owed:
        return _own_score(game, own, name, stake, f"You owe {_hits(game, own)}")
    if bank and bank.player == other:
        return _own_score(game, own, name, f"+{bank.points:,}", f"banked, owes {stake}")
    return _own_score(game, own, name, stake, _leader_or_goal(game, own, other))


def _hits(game: Game, player: int) -> str:
    owed = game.players[player].owed
    return f"{owed} {game.rules.hits.noun(owed)}"


def _leader_or_goal(game: Game, own: int, other: int) -> views.Standing | str:
    """It stands under another's name, so it says "You"."""
    first, ending, total = ranking(game)[0], game.rules.ending, game.players[own].total
    if standing(game, own).place > 1 and first != other:
        return standing(game, first)
    if game.over:
        return "You win" if own == game.winner else ""
    if game.rounds and not total_to_beat(game):
        return round_in_words(game)
    if (to_beat := total_to_beat(game)) is not None:
        return "You lead" if own == leader(game) else f"You trail by {to_beat - total:,}"
    if total < ending.target:
        return f"You need {ending.target - total:,} more"
    return f"You must pass {ending.over:,}" if ending.finish is Finish.EXACT else ""


def _with_own_total(table: Table, seat: Seat, words: str) -> str:
    """A shared panel has little room for the standings, so a tap is a way to ask."""
    own = table.playing.player_at(seat) if table.in_game and not table.has_own_panel(seat) else None
    return words if own is None else f"{words}. You have {table.game.players[own].total:,}"


def behind(dialog: Scene) -> Scene:
    """For a seat whose panel shows someone else's list."""
    key = Key("", lambda table, _: table.ignore(list_is_open(min(dialog.seats))))
    return Scene(view=dialog.view, seats=(), prompt=Prompt("behind a list"), hold=key, roll=key, bank=key)


def list_is_open(seat: Seat) -> str:
    return f"Seat {seat} has a list open"


def whose_go(table: Table, mode: Scene) -> str:
    """Whom the box is waiting for, for someone who thought that it was them."""
    name = table.name_at(min(mode.lit or mode.seats))
    if table.get(Tray).query:
        return f"{name} must answer"
    if not table.in_game:
        return f"Waiting for {name}"
    if owed := hits_owed(table.game):
        return str(owed)
    unbanked = mode.call is Call.ANSWER or (
        table.source is DiceSource.REAL and table.game.turn.begun and mode.call is Call.TURN
    )
    return f"{name} {unfinished_words(table)}" if unbanked else f"{name} is up"
