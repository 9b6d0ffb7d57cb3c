"""What has just happened, as a banner to show and as words to call. A resumed game has none."""

from collections.abc import Iterator
from enum import StrEnum, auto

from appliance.table.attention import Urgency
from appliance.table.headline import who_owes
from appliance.table.model.match import Match
from appliance.table.model.scene import Call
from appliance.table.model.seats import Seat
from appliance.table.play.announcing import how_lost, limbo
from appliance.table.play.moves import last_actor, last_deed
from appliance.table.snapshot import Snapshot
from rules import events
from rules.ending import leader, total_to_beat
from rules.game import ZONK, Game, Reason
from rules.history import History, Step
from rules.record import Record
from rules.ruleset import label_of
from rules.scoring import Dice, score, wins_at_once

_URGENCIES = list(Urgency)
_MOST_AT_ONCE = 3  # steps. Any more are a backlog, and stale


class Occasion(StrEnum):
    BANK = auto()
    ZONK = auto()
    FOUL = auto()
    LIMBO = auto()
    MAGIC = auto()
    LAST_ROUND = auto()
    WIN = auto()
    MENDED = auto()


_MORE_THAN_A_BANK = Occasion.MAGIC, Occasion.LAST_ROUND


class Banner(Record, frozen=True):
    occasion: Occasion
    who: str
    big: str
    words: str
    faces: Dice = ()


class Shout(Record, frozen=True):
    words: str
    seats: tuple[Seat, ...]  # that it is about
    summons: bool = False  # with no voice, it is a chime


class Bulletin(Record, frozen=True):
    """Each makes any shout that is still waiting stale."""

    banners: tuple[Banner, ...] = ()
    shouts: tuple[Shout, ...] = ()
    threw: bool = False
    undone: bool = False  # so whatever is being shown or said is no longer true


def bulletins(before: Snapshot, after: Snapshot) -> Iterator[Bulletin]:
    was, match = before.match, after.match
    if match and after.on_show:
        if was and was.kickoff == match.kickoff:
            yield from _of_changes(was.history, match)
        elif not match.log:
            yield Bulletin(shouts=(_who_is_up(match, match.game),))
    if _URGENCIES.index(after.summons.urgency) > _URGENCIES.index(before.summons.urgency):
        yield Bulletin(shouts=tuple(_reminders(after)))


def _of_changes(was: History, match: Match) -> Iterator[Bulletin]:
    """A late call takes some steps back and plays others, all in one press."""
    steps = match.history.steps
    kept = min(len(was.steps), len(steps))
    while kept and was.steps[kept - 1] is not steps[kept - 1]:
        kept -= 1
    if kept < len(was.steps):
        yield _of_undo(was, kept, match) if kept == len(steps) else Bulletin(undone=True)
    for place in range(kept, len(steps))[-_MOST_AT_ONCE:]:
        if (bulletin := _of_step(match, place)) != Bulletin():
            yield bulletin


def _of_undo(was: History, kept: int, match: Match) -> Bulletin:
    undone, game = History(was.games[: kept + 2], was.steps[: kept + 1]), match.game
    banner = Banner(Occasion.MENDED, last_actor(undone), "Undo", f"Taken back: {last_deed(undone)}")
    is_anothers_turn = was.game.up != game.up and not (game.owing or game.over)
    return Bulletin((banner,), (_who_is_up(match, game),) if is_anothers_turn else (), undone=True)


def _of_step(match: Match, place: int) -> Bulletin:
    step, before, game = match.history.steps[place], *match.history.games[place : place + 2]
    if before.over and before.winner == game.winner:  # a correction, which is no new win
        step = Step(step.actions, tuple(each for each in step.events if not isinstance(each, events.Won)))
    milestones = [*_limbo(step, before, game), *_last_round(before, game)]
    banners = list(dict.fromkeys([*_banners(step, game), *milestones]))  # everyone may share one magic number
    if game.winner == before.up or any(each.occasion in _MORE_THAN_A_BANK for each in banners):
        banners = [each for each in banners if each.occasion is not Occasion.BANK]
    shouts = [
        *_shouts(step, match, game),
        *(Shout(each.big, (match.seats[before.up],)) for each in milestones),
    ]
    turn_is_new = any(isinstance(event, events.NextUp | events.Settled) for event in step.events)
    if turn_is_new and not (game.owing or game.over or game.turn.begun):
        shouts.append(_who_is_up(match, game))
    threw = game.turn.begun and any(isinstance(event, events.Thrown | events.Held) for event in step.events)
    return Bulletin(tuple(banners), tuple(shouts), threw)


def _banners(step: Step, game: Game) -> Iterator[Banner]:
    def name(player: int) -> str:
        return game.players[player].name

    thrown: Dice = ()
    for event in step.events:
        match event:
            case events.Thrown(faces):
                thrown = faces
            case events.Banked(player, points, total):
                yield Banner(Occasion.BANK, name(player), f"+{points:,}", f"Banked, for a total of {total:,}")
            case events.TurnLost(player, mark, lost, foul=foul):
                why = f"{label_of(foul)}: " if foul and mark == ZONK else ""
                cost = f"{why}{lost:,} lost" if lost else f"{why}Turn lost"
                occasion = Occasion.ZONK if mark == ZONK else Occasion.FOUL
                yield Banner(occasion, name(player), how_lost(game, event), cost, thrown)
            case events.Forfeited(player, foul):
                yield Banner(Occasion.FOUL, name(player), label_of(foul), "Next turn lost")
            case events.Penalised(player, points):
                why = f"For {game.rules.busts(game.rules.penalty.zonks)}"
                yield Banner(Occasion.FOUL, name(player), f"-{points:,}", why)
            case events.Awarded(reason=Reason.MAGIC, at=total):
                banker = next(each.player for each in step.events if isinstance(each, events.Banked))
                yield Banner(Occasion.MAGIC, name(banker), f"{total:,}", "Lands on a magic number")
            case events.Corrected(player, total):
                yield Banner(Occasion.MENDED, name(player), f"{total:,}", "Total corrected")
            case events.Won(player):
                yield Banner(Occasion.WIN, name(player), "", "")  # the page says it, and this adds confetti
            case _:
                pass


def _limbo(step: Step, before: Game, game: Game) -> Iterator[Banner]:
    """As the dice land or, if the box did not see that, as the last of them is held."""
    match step.events[-1] if step.events else None:
        case events.Thrown(faces) if score(faces, game.rules.scoring) and not wins_at_once(faces, game.rules):
            yield Banner(Occasion.LIMBO, game.player.name, "Limbo", "Every die scores")
        case events.Held() | events.Merged() if game.turn.in_limbo and not before.turn.throw:
            yield Banner(Occasion.LIMBO, game.player.name, "Limbo", limbo(game).below)
        case _:
            pass


def _last_round(before: Game, game: Game) -> Iterator[Banner]:
    if game.in_last_round and not (before.in_last_round or game.over):
        ahead = game.players[leader(game)]
        to_beat = f"{ahead.name}'s {ahead.total:,} to beat" if ahead.total else ""
        yield Banner(Occasion.LAST_ROUND, "", "Last round", to_beat)


def _shouts(step: Step, match: Match, game: Game) -> Iterator[Shout]:
    def about(words: str, *players: int) -> Shout:
        return Shout(words, tuple(match.seats[player] for player in players))

    awarded = {event.player for event in step.events if isinstance(event, events.Awarded)}
    owing = [player for player in game.owing if player in awarded]
    for event in step.events:
        match event:
            case events.Banked(player, points):
                words = f"{game.players[player].name} banks {points:,}"
                if owing == [player]:
                    words, owing = f"{words}, and {who_owes(game, owing)[1]}", []
                yield about(words, player)
            case events.TurnLost(player):
                yield about(how_lost(game, event), player)
            case events.Won(player):
                yield about(f"{game.players[player].name} wins", player)
            case _:
                pass
    if owing:
        yield about(" ".join(who_owes(game, owing)), *owing)


def _who_is_up(match: Match, game: Game) -> Shout:
    player, seats = game.player, (match.seats[game.up],)
    if player.computer:
        return Shout(f"{player.name} is up", seats)
    to_beat = f". {total:,} to beat" if (total := total_to_beat(game)) and leader(game) != game.up else ""
    return Shout(f"{player.name}, you're up{to_beat}", seats, summons=True)


def _reminders(snapshot: Snapshot) -> Iterator[Shout]:
    """A hit is never urged, since passing is always free."""
    what = {Call.HIT: "the table is waiting", Call.ANSWER: "the box has a question"}
    called = [sitter for sitter in snapshot.sitters if sitter.seat in snapshot.summons.seats]
    if len(called) > 2:
        yield Shout("The box is waiting", tuple(sitter.seat for sitter in called), summons=True)
        return
    for sitter in called:
        yield Shout(
            f"{sitter.name}, {what.get(snapshot.summons.call, 'your turn')}", (sitter.seat,), summons=True
        )
