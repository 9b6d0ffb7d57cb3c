"""Putting a press to the referee, and taking one back."""

from appliance.table.model import views
from appliance.table.model.match import LogEntry, Played, Undone
from appliance.table.model.memory import Chosen
from appliance.table.model.scene import Move
from appliance.table.model.seats import Seat
from appliance.table.model.sounds import Sound
from appliance.table.model.state import Table
from appliance.table.play.announcing import announce
from appliance.table.play.boards import can_bank
from appliance.table.play.made_up import known_faces, name_of
from rules import actions, events
from rules.actions import Action
from rules.ending import finishes, overshoots
from rules.game import Game
from rules.history import History
from rules.record import replace
from rules.referee import judge
from rules.refusals import Refusal
from rules.scoring import Dice, Keep, legal_holds, spell, throw_of_nothing, wins_at_once


def play(table: Table, *requested: Action, new_seat: Seat | None = None) -> Table:
    """`new_seat` is where a latecomer, or someone who comes back, sits down."""
    ruling = judge(table.game, *requested)
    if isinstance(ruling, Refusal):
        return table.refuse(ruling)
    newcomer = table.person_at(new_seat) if new_seat and isinstance(requested[0], actions.Join) else None
    return announce(_logged(table, Played(requested, tuple(ruling), new_seat, newcomer)), ruling)


def plays(*requested: Action) -> Move:
    return lambda table, _: play(table, *requested)


def throw_dice(table: Table, hold: actions.Hold | None = None) -> Table:
    """The box's own, after this hold."""
    dice = table.game.dice_left_after(hold.dice if hold else ())
    faces = table.playing.undone_faces[:dice]
    if len(faces) < dice:
        faces += table.luck.throw(dice - len(faces))
    return play(table, hold, actions.Roll(faces)) if hold else play(table, actions.Roll(faces))


def selected_hold(table: Table) -> Keep:
    """The best, until the player picks another."""
    holds = legal_holds(table.game.turn.throw, table.game.rules)
    chosen = table.memory.chosen
    picked = chosen.dice if chosen and chosen.place == table.playing.throw_place else ()
    return min(holds, key=lambda hold: (hold.dice != picked, *_drawbacks(table.game, hold)))


def _drawbacks(game: Game, hold: Keep) -> tuple[bool, bool, bool]:
    """Near an exact target, the hold with the most points may not be the best."""
    total = game.player.total + game.turn.points + hold.points
    lands = finishes(total, game.rules.ending) and can_bank(game, hold.dice)
    return not wins_at_once(hold.dice, game.rules), not lands, overshoots(total, game.rules)


def pending_hold(table: Table) -> list[actions.Hold]:
    """The hold that goes with the player's next move, if there is a throw on the table."""
    return [actions.Hold(selected_hold(table).dice)] if table.game.turn.throw else []


def has_thrown_a_win(table: Table) -> bool:
    return table.in_game and wins_at_once(table.game.turn.throw, table.game.rules)


def no_score(table: Table) -> actions.Zonk | actions.Hold:
    """What a throw of real dice with no score comes to, after any hold that is pending."""
    game = table.game
    left = game.dice_left_after(selected_hold(table).dice) if game.turn.throw else game.dice_left
    nothing = throw_of_nothing(game.rules) if left == game.rules.dice else None
    return actions.Hold(nothing) if nothing else actions.Zonk()


def choose_hold(table: Table, dice: Dice) -> Table:
    """A hint about the hold before may not be true of this one."""
    return replace(table, tip=None).remember(chosen=Chosen(table.playing.throw_place, dice))


def undo(table: Table, seat: Seat) -> Table:
    """Takes back the last press by a person, and whatever the box has played since."""
    history = table.playing.by_people
    if not history.steps:
        return table.refuse("Nothing to undo")
    first, last = history.steps[-1].actions[0], history.steps[-1].actions[-1]
    by_the_box = len(table.playing.history.steps) - len(history.steps)
    for _ in range(by_the_box + 1):
        table = _logged(table, Undone())
    if by_the_box:
        table = table.say("The box's moves go too", 1_500)
    if isinstance(first, actions.Hold) and table.game.turn.throw:
        table = choose_hold(table, first.dice)
    if isinstance(last, actions.Roll):
        table = table.remember(tray_scored=False)
    return table.flash(views.Moment(last_actor(history), "UNDO", last_deed(history)), 1_500).sound(Sound.UNDO)


def latest_action(table: Table) -> Action | None:
    """The last thing done by a person that still stands, apart from settling hits."""
    done = (step.actions[-1] for step in reversed(table.playing.by_people.steps))
    return next((each for each in done if not isinstance(each, actions.TakeHit | actions.PassHit)), None)


def latest_bank(history: History) -> events.Banked | None:
    """If that is how the last turn to be played ended."""
    for step in reversed(history.steps):
        for event in step.events:
            if isinstance(event, events.Banked | events.TurnLost):
                return event if isinstance(event, events.Banked) else None
    return None


def _logged(table: Table, entry: LogEntry) -> Table:
    """Answers about one turn's dice say nothing about another's."""
    before, table = table.game, replace(table.uncovered(), match=table.playing.then(entry))
    table = table.remember(strangers=False) if table.memory.strangers else table  # they are playing on
    return table if table.game.turn == before.turn else table.remember(answers=None)


def last_actor(history: History) -> str:
    """Whose doing the latest step was."""
    action = history.steps[-1].actions[0]
    if isinstance(action, actions.Join):
        return action.name
    return history.game.players[getattr(action, "player", history.games[-2].up)].name


def last_deed(history: History) -> str:
    """The latest step, in words that follow its actor's name."""
    match action := history.steps[-1].actions[-1]:
        case actions.CallFoul(_, foul):
            return f"fouled: {foul}"
        case actions.Withdraw():
            return "was let off a foul"
        case actions.TakeHit():
            return f"took a {history.game.rules.hits.name}"
        case actions.PassHit():
            return f"passed a {history.game.rules.hits.name}"
        case actions.Join() | actions.Follow():
            return "joined"
        case actions.SitOut():
            return "sat out"
        case actions.Rejoin():
            return "came back"
        case actions.Correct(_, total) | actions.Reopen(_, total):
            return f"set to {total:,}"
        case _:
            return _deed_in_a_turn(action, history)


def _deed_in_a_turn(action: actions.TurnAction, history: History) -> str:
    game = history.game
    match action:
        case actions.Roll(faces) | actions.Amend(faces):
            return f"threw {spell(faces)}"
        case actions.Hold() | actions.Together() if game.won_at_once:
            return f"won with {game.rules.ending.instant_win}"
        case actions.Hold(dice):
            return f"held {_in_words(dice, history)}"
        case actions.Together():
            return f"held {_in_words(game.turn.holds[-1], history)} as one"
        case actions.Bank():
            banks = (each for each in history.steps[-1].events if isinstance(each, events.Banked))
            return next((f"banked {each.points:,}" for each in banks), "banked too much")
        case actions.Zonk():
            return f"had {game.rules.busts(1)}"


def _in_words(hold: Dice, history: History) -> str:
    return spell(sorted(hold)) if all(known_faces(hold, history)) else name_of(hold, history.game.rules)
