"""Judges an action: the events that follow from it, or why it is refused. It changes nothing."""

from rules import actions, attendance, corrections
from rules.actions import Action
from rules.ending import overshoots, points_to_land
from rules.events import Event, Forfeited, Held, Merged, Settled, Thrown, Withdrawn, Won, after
from rules.game import HIGHEST_TOTAL, Game
from rules.groupings import possible_totals
from rules.record import replace
from rules.refusals import (
    DoesNotScore,
    GameOver,
    HitsOwed,
    HoldFirst,
    MustHoldAll,
    MustHoldScoring,
    NotAllowed,
    NotTheirTurn,
    NotThrown,
    Refusal,
    WrongDiceCount,
)
from rules.rotation import bank_turn, lose_turn, overshoot_turn
from rules.scoring import FACES, Dice, Keep, hold_points, is_among, legal_holds, score, wins_at_once
from rules.turn import bank_refusal

Ruling = list[Event] | Refusal


def judge(game: Game, *requested: Action) -> Ruling:
    """Several actions stand or fall together, as when one press holds and banks."""
    events: list[Event] = []
    for action in requested:
        ruling = _judge(after(game, events), action)
        if isinstance(ruling, Refusal):
            return ruling
        events += ruling
    return events


def _judge(game: Game, action: Action) -> Ruling:
    for number in (getattr(action, "player", 0), getattr(action, "leader", 0)):
        if number not in game.order:
            return NotAllowed(f"There is no player {number + 1}")
    match action:
        case actions.TakeHit(player) | actions.PassHit(player):
            return _settle(game, player, taken=isinstance(action, actions.TakeHit))
        case actions.Reopen(player, total):
            return corrections.reopen(game, player, total)
        case _ if game.over:
            return GameOver()
        case actions.CallFoul(player, foul):
            return _foul(game, player, foul)
        case actions.Withdraw(player):
            return _withdraw(game, player)
        case actions.Join(name):
            return attendance.join(game, name)
        case actions.Follow(player, leader):
            return attendance.follow(game, player, leader)
        case actions.SitOut(player):
            return attendance.sit_out(game, player)
        case actions.Rejoin(player):
            return attendance.rejoin(game, player)
        case actions.Correct(player, total):
            return corrections.correct(game, player, total)
        case _:
            return hits_owed(game) or _play(game, action)


def _play(game: Game, action: actions.TurnAction) -> Ruling:
    turn = game.turn
    match action:
        case actions.Roll(faces):
            return HoldFirst() if turn.throw else _throw(game, faces)
        case actions.Amend(faces):
            return _throw(game, faces) if turn.throw else NotAllowed("No throw to correct")
        case actions.Hold(dice):
            return _hold(game, tuple(sorted(dice)))
        case actions.Together(holds, dice):
            return _together(game, holds, tuple(sorted(dice)))
        case actions.Bank(points):
            return _bank(game, turn.points if points is None else points)
        case actions.Zonk():
            return NotAllowed("That throw scores") if turn.throw else lose_turn(game)


def _throw(game: Game, faces: Dice) -> Ruling:
    if len(faces) != game.dice_left:
        return WrongDiceCount(len(faces), game.dice_left)
    if not set(faces) <= set(FACES):
        return NotAllowed("A die shows 1 to 6")
    thrown = Thrown(faces)
    return [thrown] if legal_holds(faces, game.rules) else [thrown, *lose_turn(game)]


def _hold(game: Game, dice: Dice) -> Ruling:
    throw = game.turn.throw
    if throw and not is_among(dice, throw):
        return NotThrown(dice)
    if len(dice) > game.dice_left:
        return WrongDiceCount(len(dice), game.dice_left)
    points = hold_points(dice, game.rules)
    held = Held(dice, game.turn.points + points, limbo=len(dice) == game.dice_left)
    if wins_at_once(dice, game.rules):
        return [held, Won(game.up, at_once=True)]
    if not points:
        return DoesNotScore(dice)
    if throw and Keep(dice, points) not in legal_holds(throw, game.rules):
        return MustHoldScoring() if game.rules.banking.must_hold_scoring else MustHoldAll()
    return [held]


def _together(game: Game, count: int, more: Dice) -> Ruling:
    turn, scoring = game.turn, game.rules.scoring
    if turn.throw or not (1 if more else 2) <= count <= turn.unseen:
        return NotAllowed(f"The last {count} holds cannot be one throw")
    if len(more) > (left := game.rules.dice - len(turn.held)):
        return WrongDiceCount(len(more), left)
    holds = turn.holds[-count:]
    points = score(thrown := sum(holds, more), scoring)
    won = [Won(game.up, at_once=True)] if wins_at_once(thrown, game.rules) else []
    if not (points or won):
        return DoesNotScore(tuple(sorted(thrown)))
    at_risk = turn.points + points - sum(score(hold, scoring) for hold in holds)
    if not more:
        return [Merged(count, at_risk), *won]
    return [Held(more, at_risk, limbo=len(more) == left), Merged(count + 1, at_risk), *won]


def _bank(game: Game, points: int) -> Ruling:
    if game.turn.throw or not game.turn.points:
        return HoldFirst()
    if points not in (totals := possible_totals(game.turn, game.rules)):
        return NotAllowed(
            f"These dice make {' or '.join(f'{total:,}' for total in totals[:6])}, not {points:,}"
        )
    game = replace(game, turn=replace(game.turn, points=points))
    lands = points == points_to_land(game)
    if refusal := bank_refusal(game.turn, game.rules.banking, entered=game.player.entered, lands=lands):
        return refusal
    if overshoots(game.player.total + points, game.rules):
        return overshoot_turn(game)
    if game.player.total + points > HIGHEST_TOTAL:
        return NotAllowed(f"A total stops at {HIGHEST_TOTAL:,}")
    return bank_turn(game)


def _foul(game: Game, player: int, name: str) -> Ruling:
    if (foul := game.rules.foul(name)) is None:
        known = ", ".join(foul.name for foul in game.rules.fouls) or "none"
        return NotAllowed(f"{game.rules.name} has no foul {name!r} (it has {known})")
    if game.players[player].computer:
        return NotAllowed(f"{game.players[player].name} never fouls")
    if foul.any_time:
        return lose_turn(game, foul) if player == game.up else [Forfeited(player, name)]
    if player != game.up:
        return NotTheirTurn(game.players[player].name)
    return hits_owed(game) or lose_turn(game, foul)


def _withdraw(game: Game, player: int) -> Ruling:
    if not game.players[player].forfeits:
        return NotAllowed(f"{game.players[player].name} has no foul to pay for")
    return [Withdrawn(player)]


def _settle(game: Game, player: int, *, taken: bool) -> Ruling:
    if not game.players[player].owed:
        return NotAllowed(f"{game.players[player].name} owes nothing")
    return [Settled(player, taken)]


def hits_owed(game: Game) -> Refusal | None:
    return HitsOwed(game.players[game.owing[0]].name, game.rules.hits.name) if game.owing else None
