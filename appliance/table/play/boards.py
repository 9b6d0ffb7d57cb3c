"""The scoreboard and the turn screen, as the game stands."""

from collections import Counter
from collections.abc import Iterable, Sequence

from appliance.table.model import views
from appliance.table.model.views import Die, Lie
from appliance.table.play.made_up import known_faces
from rules.actions import Bank, Hold
from rules.ending import leader, overshoots, ranking, total_to_beat
from rules.game import Game
from rules.groupings import holds_that_may_win, possible_totals
from rules.history import History
from rules.record import replace
from rules.referee import judge
from rules.refusals import Refusal
from rules.ruleset import Finish
from rules.scoring import Dice, Keep, point_step, wins_at_once

NEAR_THE_END = 2_000
PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def scoreboard(game: Game, order: Iterable[int], marked: int | None, note: str = "") -> views.Scoreboard:
    standings = tuple(standing(game, number, marked=number == marked) for number in order)
    return views.Scoreboard(standings, note, to_go(game, ranking(game)[0] if marked is None else marked))


def standing(game: Game, number: int, *, marked: bool = False) -> views.Standing:
    player = game.players[number]
    ahead = (other.total > player.total or at == game.winner for at, other in enumerate(game.players))
    place = 1 if number == game.winner else 1 + sum(ahead)
    scored = game.over or any(other.total for other in game.players)
    return views.Standing(player.name, player.total, marked, player.owed, player.sitting_out, place * scored)


def to_go(game: Game, number: int) -> str:
    """How far this player is from winning."""
    total, to_beat = game.players[number].total, total_to_beat(game)
    if game.over:
        return "wins" if number == game.winner else ""
    if game.rounds and (not to_beat or number == leader(game)):
        return round_in_words(game)
    if to_beat is not None:
        return "leads" if number == leader(game) else f"Beat {to_beat:,}"
    if number == game.up and (near := goal(game)):
        return near
    ending = game.rules.ending
    if total < ending.target:
        return f"{ending.target - total:,} to go"
    return f"Pass {ending.over:,}" if ending.finish is Finish.EXACT else ""


def round_in_words(game: Game) -> str:
    return "Last round" if game.in_last_round else f"Round {game.round} of {game.rounds}"


def goal(game: Game, at_risk: int = 0) -> str:
    """What the player who is up still needs, once the end is in sight."""
    total = game.player.total + at_risk
    if (aim := _aim(game, total)) is None:
        return ""
    if total_to_beat(game) is not None:
        return "Bank to lead" if total >= aim else f"{aim - total:,} to lead"
    if total >= aim:
        return "Too far!" if overshoots(total, game.rules) else "Bank to win!"
    return f"{aim - total:,} for {aim:,}" if aim == game.rules.ending.target else f"{aim - total:,} to win"


def _aim(game: Game, total: int) -> int | None:
    """The next total that would lead the last round, or win a game that must end exactly."""
    ending, step = game.rules.ending, point_step(game.rules.scoring)
    to_pass = total_to_beat(game)
    if game.rounds and (not to_pass or leader(game) == game.up):
        return None
    if to_pass is None:
        if ending.finish is not Finish.EXACT or total < ending.target - NEAR_THE_END:
            return None
        if total <= ending.target or overshoots(total, game.rules):
            return ending.target
        to_pass = ending.over
    return game.player.total + ((to_pass - game.player.total) // step + 1) * step


def _outlook(game: Game, chosen: Keep, at_risk: int, totals: Sequence[int]) -> tuple[str, ...]:
    """While real dice may be worth more than they show, only the whole turn's aim is certain."""
    ending, total, at_most = game.rules.ending, game.player.total, totals[-1]
    if wins_at_once(chosen.dice, game.rules):
        return (f"{ending.instant_win} wins!".capitalize(),)
    if holds_that_may_win(game.turn, game.rules):
        return ("One throw? Press BANK",)
    if all(overshoots(total + points, game.rules) for points in totals):
        why = "Too far!" if total + at_risk > ending.target else "Dead end!"
        return why, "Bank loses it" * can_bank(game, chosen.dice)
    if at_most > at_risk:
        aim = _aim(game, total + at_risk) or _aim(game, min(total + at_most, ending.target))
        return (f"Turn needs {aim - total:,}",) if aim else ()
    if ending.finish is Finish.EXACT and total < ending.target < total + at_risk <= ending.over:
        return "Too far!" * can_bank(game, chosen.dice), f"New goal {_aim(game, total + at_risk):,}"
    if (aim := _aim(game, total + at_risk)) and total + at_risk >= aim and not can_bank(game, chosen.dice):
        return ("No bank yet",)
    return goal(game, at_risk), f"{game.rules.bust}: -{due:,}" if (due := game.penalty_due) else ""


def can_bank(game: Game, hold: Dice) -> bool:
    """After this hold, if it has any dice."""
    return not isinstance(judge(game, *([Hold(hold)] if hold else []), Bank()), Refusal)


def penalty_warning(game: Game) -> str:
    return f"{game.rules.bust} would cost {due:,}" if (due := game.penalty_due) else ""


def forfeits(game: Game) -> str:
    return next((f"{player.name} loses a go" for player in game.players if player.forfeits), "")


def turn_view(
    history: History, chosen: Keep | None, hint: str = "", remarks: Iterable[str] = ()
) -> views.TurnView:
    game = history.game
    turn = game.turn
    held = [face for hold in turn.holds for face in known_faces(hold, history)]
    chosen = chosen or Keep((), 0)
    loose = Counter(turn.throw) - Counter(chosen.dice)
    newest = turn.holds[-1] if turn.unseen and not turn.throw else ()  # large, so that a stray tap shows
    settled = len(held) - len(newest)
    dice = [
        *(Die(face, Lie.HELD) for face in held[:settled]),
        *(Die(face, Lie.CHOSEN) for face in held[settled:]),
        *(Die(face, Lie.CHOSEN) for face in chosen.dice),
        *(Die(face, Lie.LOOSE) for face in sorted(loose.elements())),
    ]
    dice += [Die(0, Lie.UNTHROWN)] * (game.rules.dice - len(dice))
    at_risk = turn.points + chosen.points
    totals = [points + chosen.points for points in possible_totals(turn, game.rules)]
    in_limbo = len(held) + len(chosen.dice) == game.rules.dice and not wins_at_once(chosen.dice, game.rules)
    outlook = _outlook(game, chosen, at_risk, totals)
    aside = tuple(filter(None, ("LIMBO" * in_limbo, *outlook, *remarks)))
    return views.TurnView(
        game.player.name, game.player.total, at_risk, tuple(dice), aside[:2], hint, totals[-1]
    )


def before_the_next_dice(view: views.TurnView, lie: Lie) -> views.TurnView:
    """With what is kept set aside, and the other places tumbling or empty. Little is then left to redraw."""
    kept = [Die(die.face, Lie.HELD) for die in view.dice if die.lie in (Lie.HELD, Lie.CHOSEN)]
    kept = kept if len(kept) < len(view.dice) else []
    rest = [Die(place if lie is Lie.TUMBLING else 0, lie) for place in range(len(kept), len(view.dice))]
    return replace(view, dice=(*kept, *rest), aside=tuple(each for each in view.aside if each != "LIMBO"))


def as_banked(before: History, hold: Dice, points: int, total: int) -> views.TurnView:
    view = turn_view(before, Keep(hold, 0))
    return views.TurnView(view.name, total, points, view.dice)
