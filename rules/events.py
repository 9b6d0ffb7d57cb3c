"""What happened, as it is stored. Applying an event needs no rules, so no later fix changes an old game."""

from collections.abc import Iterable, Sequence
from functools import reduce

from rules.game import Earned, Game, Line, Player, Reason
from rules.record import Record, replace
from rules.scoring import Dice
from rules.trail import with_last, without_last
from rules.turn import Turn


class Thrown(Record, frozen=True, tag="thrown"):
    faces: Dice


class Held(Record, frozen=True, tag="held"):
    dice: Dice
    at_risk: int
    limbo: bool


class Merged(Record, frozen=True, tag="merged"):
    holds: int
    at_risk: int


class Banked(Record, frozen=True, tag="banked"):
    player: int
    points: int
    total: int
    zonks: int


class TurnLost(Record, frozen=True, tag="turn-lost"):
    player: int
    mark: str
    lost: int
    zonks: int
    foul: str = ""
    forfeit: bool = False


class Penalised(Record, frozen=True, tag="penalised"):
    """For the Zonk that has just been written."""

    player: int
    points: int
    total: int


class Forfeited(Record, frozen=True, tag="forfeited"):
    player: int
    foul: str


class Withdrawn(Record, frozen=True, tag="withdrawn"):
    player: int


class Awarded(Record, frozen=True, tag="awarded"):
    player: int
    count: int
    reason: Reason
    at: int


class Settled(Record, frozen=True, tag="settled"):
    player: int
    taken: bool


class NextUp(Record, frozen=True, tag="next-up"):
    player: int


class LastRound(Record, frozen=True, tag="last-round"):
    finisher: int | None  # None when a correction calls it off


class Won(Record, frozen=True, tag="won", omit_defaults=True):
    player: int
    at_once: bool = False  # with the dice just held


class Reopened(Record, frozen=True, tag="reopened"):
    """The win is taken back."""


class Joined(Record, frozen=True, tag="joined"):
    name: str


class Reordered(Record, frozen=True, tag="reordered"):
    order: tuple[int, ...]


class Presence(Record, frozen=True, tag="presence"):
    player: int
    sitting_out: bool


class Corrected(Record, frozen=True, tag="corrected"):
    player: int
    total: int


TurnEvent = Thrown | Held | Merged
PlayerEvent = Banked | TurnLost | Penalised | Forfeited | Withdrawn | Awarded | Settled | Presence | Corrected
Event = TurnEvent | PlayerEvent | NextUp | LastRound | Won | Reopened | Joined | Reordered


def after(game: Game, events: Iterable[Event]) -> Game:
    return reduce(_apply, events, game)


def _apply(game: Game, event: Event) -> Game:
    match event:
        case Thrown() | Held() | Merged():
            return replace(game, turn=_apply_to_turn(game.turn, event))
        case NextUp(player):
            return replace(game, up=player, turn=Turn(), round=game.round + game.comes_round_to(player))
        case LastRound(finisher):
            return replace(game, finisher=finisher)
        case Won(player, at_once):
            return replace(game, winner=player, won_at_once=at_once, turn=Turn())
        case Reopened():
            return replace(game, winner=None, won_at_once=False)
        case Joined(name):
            return replace(game, players=(*game.players, Player(name)), order=(*game.order, len(game.order)))
        case Reordered(order):
            return replace(game, order=order)
        case _:
            return _apply_to_column(game, event)


def _apply_to_column(game: Game, event: PlayerEvent) -> Game:
    number, players, reached = event.player, list(game.players), game.reached
    players[number] = _apply_to_player(players[number], event, is_up=number == game.up)
    if players[number].total != game.players[number].total:
        reached = (*(other for other in reached if other != number), number)
    halfway = isinstance(event, Awarded) and event.reason is Reason.HALFWAY
    return replace(game, players=tuple(players), reached=reached, halfway_paid=game.halfway_paid or halfway)


def _apply_to_turn(turn: Turn, event: TurnEvent) -> Turn:
    if isinstance(event, Merged):
        holds = (*turn.holds[: -event.holds], sum(turn.holds[-event.holds :], ()))
        return replace(turn, points=event.at_risk, holds=holds, unseen=turn.unseen - event.holds + 1)
    if turn.in_limbo:
        turn = Turn(
            turn.points, throws=turn.throws, after_limbo=True, limbos=turn.limbos + 1, earlier_runs=turn.runs
        )
    if not turn.throw:
        turn = replace(turn, throws=turn.throws + 1)
    if isinstance(event, Thrown):
        return replace(turn, throw=event.faces)
    return replace(
        turn,
        points=event.at_risk,
        holds=(*turn.holds, event.dice),
        throw=(),
        unseen=0 if turn.throw else turn.unseen + 1,
        in_limbo=event.limbo,
        earlier_runs=turn.runs if turn.throw else turn.earlier_runs,
    )


def _apply_to_player(player: Player, event: PlayerEvent, *, is_up: bool) -> Player:
    match event:
        case Banked(_, points, total, zonks):
            return replace(
                player, total=total, zonks=zonks, lines=with_last(player.lines, Line(points, total))
            )
        case TurnLost(mark=mark, zonks=zonks, forfeit=forfeit):
            lines = with_last(player.lines, Line(mark, player.total))
            forfeits = player.forfeits[1:] if forfeit else player.forfeits
            return replace(player, zonks=zonks, lines=lines, forfeits=forfeits)
        case Penalised(_, points, total):
            line = replace(player.lines[-1], total=total, penalty=points)
            lines = with_last(without_last(player.lines), line)
            return replace(player, total=total, lines=lines, penalised=True)
        case Forfeited(_, foul):
            return replace(player, forfeits=(*player.forfeits, foul))
        case Withdrawn():
            return replace(player, forfeits=player.forfeits[:-1])
        case Awarded(_, count, reason, at):
            return replace(
                player,
                lines=_starred(player.lines, count, earned_by_it=is_up),
                hits=player.hits + count,
                owed=player.owed + count,
                owed_for=(*player.owed_for, Earned(reason, at)),
            )
        case Settled():
            return replace(player, owed=player.owed - 1, owed_for=player.owed_for if player.owed > 1 else ())
        case Presence(_, sitting_out):
            return replace(player, sitting_out=sitting_out)
        case Corrected(_, total):
            return replace(player, total=total, lines=with_last(player.lines, Line(None, total)))


def _starred(lines: Sequence[Line], hits: int, *, earned_by_it: bool) -> Sequence[Line]:
    """Hits go on the latest line, if there is one."""
    return lines and with_last(without_last(lines), lines[-1].starred(hits, earned_by_it=earned_by_it))
