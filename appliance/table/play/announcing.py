"""The sounds and moments that follow new events. A resumed game has none, so it is silent."""

from collections.abc import Sequence

from appliance.table.model import views
from appliance.table.model.sounds import Sound
from appliance.table.model.state import Table
from appliance.table.play.boards import as_banked
from rules import events
from rules.ending import leader, total_to_beat, won_with
from rules.events import Event
from rules.game import ZONK, Game, Player, Reason
from rules.groupings import holds_that_may_win, possible_totals
from rules.ruleset import label_of
from rules.scoring import Dice, score, wins_at_once

_HELD: dict[Dice, Sound] = {(1,): Sound.HELD_ONE, (5,): Sound.HELD_FIVE}
_BANK_LASTS = 1_100
_LIMBO_LASTS = 1_200
_WINNER_LASTS = 3_500


def announce(table: Table, happened: Sequence[Event]) -> Table:
    game = table.game
    for before, event in zip((None, *happened), happened, strict=False):
        table = _cue(table, event, before, last=event is happened[-1])
    is_now_the_last = game.round == game.rounds != table.playing.history.games[-2].round
    if is_now_the_last and total_to_beat(game) and not game.over:
        table = table.flash(last_round(game.players[leader(game)])).sound(Sound.LAST_ROUND)
    awards = [event for event in happened if isinstance(event, events.Awarded)]
    if magic := next((award for award in awards if award.reason is Reason.MAGIC), None):
        table = table.flash(views.Moment("Magic number", f"{magic.at:,}")).sound(Sound.MAGIC)
    if game.owing:
        return table.sound(Sound.HIT) if awards else table
    if not game.over and not game.turn.begun and isinstance(happened[-1], events.NextUp | events.Settled):
        return table.sound(Sound.of_seat(table.seat_up))
    return table


def _cue(table: Table, event: Event, before: Event | None, *, last: bool) -> Table:
    game = table.game
    match event:
        case events.Thrown(faces) if last:
            banking = game.rules.banking
            whole = score(faces, game.rules.scoring) and (banking.must_hold_all or banking.must_hold_scoring)
            into_limbo = whole and not wins_at_once(faces, game.rules)
            return table.sound(Sound.THROW, Sound.LIMBO) if into_limbo else table.sound(Sound.THROW)
        case events.Held() | events.Merged() if last:
            return _held(table.sound(_HELD.get(game.turn.holds[-1], Sound.HELD_SET)))
        case events.Banked():
            return _banked(table, event, before.dice if isinstance(before, events.Held) else ()).sound(
                Sound.BANK
            )
        case events.TurnLost():
            sound = Sound.ZONK if event.mark == ZONK else Sound.FOUL
            return table.flash(lost_turn(game, event, before)).sound(sound)
        case events.Penalised(player, points, total):
            why = f"{game.rules.busts(game.rules.penalty.zonks)}: now {total:,}"
            return table.flash(views.Moment(game.players[player].name, f"-{points:,}", why))
        case events.Forfeited(player, name) if foul := game.rules.foul(name):
            notice = f"{foul.label}: {game.players[player].name} loses a turn"
            return table.say(notice).sound(Sound.FOUL)
        case events.Withdrawn(player):
            return table.say(f"{game.players[player].name} keeps their turn").sound(Sound.UNDO)
        case events.LastRound(finisher) if finisher is not None:
            return table.flash(last_round(game.players[finisher])).sound(Sound.LAST_ROUND)
        case events.Won(player):
            winner = views.Winner(game.players[player].name, won_with(game))
            return table.flash(winner, _WINNER_LASTS).sound(Sound.WIN)
        case events.Joined(name):
            return table.say(f"{name} is in").sound(Sound.JOIN)
        case events.Presence(player, sitting_out):
            return table.say(f"{game.players[player].name} {'sits out' if sitting_out else 'is back'}")
        case events.Corrected(player, total):
            return table.flash(views.Moment("Corrected to", f"{total:,}", game.players[player].name))
        case _:
            return table


def _banked(table: Table, event: events.Banked, hold: Dice) -> Table:
    if table.game.players[event.player].owed:
        return table  # the screen of the hit tells of the bank
    turn = as_banked(table.playing.history.undone(), hold, event.points, event.total)
    return table.flash(views.BankView(turn, table.playing.seats[event.player]), _BANK_LASTS)


def _held(table: Table) -> Table:
    """Real dice that may have won ask for no answer yet, since their player may be entering more."""
    game, before = table.game, table.playing.history.games[-2]
    if holds_that_may_win(game.turn, game.rules) and not holds_that_may_win(before.turn, game.rules):
        moment = views.Moment(
            str(game.rules.ending.instant_win).capitalize(), "WIN?", "One throw? Press BANK"
        )
        return table.flash(moment).sound(Sound.QUESTION)
    return table.flash(limbo(game), _LIMBO_LASTS).sound(Sound.LIMBO) if game.turn.in_limbo else table


def limbo(game: Game) -> views.Moment:
    advice = (
        f"Throw all {game.rules.dice} again" if game.rules.banking.must_roll_limbo else "Throw all, or bank"
    )
    return views.Moment(f"{or_more(possible_totals(game.turn, game.rules))} at risk", "LIMBO", advice)


def or_more(totals: Sequence[int]) -> str:
    return f"{totals[0]:,}{'+' * (len(totals) > 1)}"


def last_round(ahead: Player) -> views.Moment:
    return views.Moment("Last round! Beat", f"{ahead.total:,}", ahead.name)


def lost_turn(game: Game, event: events.TurnLost, before: Event | None) -> views.View:
    name = game.players[event.player].name
    if event.mark == ZONK and not event.foul:
        thrown = before.faces if isinstance(before, events.Thrown) else ()
        return views.ZonkView(name, thrown, event.lost, game.rules.bust)
    if event.mark == ZONK:
        return views.Moment(name, game.rules.bust.upper(), label_of(event.foul))
    lost = f"{event.lost:,} lost" if event.lost else "Turn lost"
    return views.Moment(name, how_lost(game, event).upper(), lost)


def how_lost(game: Game, event: events.TurnLost) -> str:
    if event.mark == ZONK:
        return game.rules.bust
    too_far = game.players[event.player].total + event.lost > game.rules.ending.target
    return label_of(event.foul) or ("Too far" if too_far else "Dead end")
