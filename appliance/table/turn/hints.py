"""One line of explanation, the first time that each thing happens in an evening. It holds nothing up."""

from collections.abc import Iterator
from itertools import pairwise

from appliance.table.dice.sources import source_of
from appliance.table.model.match import Played
from appliance.table.model.seats import DiceSource
from appliance.table.model.state import Table, Tip
from appliance.table.model.views import BankView
from appliance.table.play.announcing import last_round, limbo, lost_turn
from appliance.table.play.banking import bank_refusal, totals_at_risk
from appliance.table.play.moves import has_thrown_a_win, pending_hold
from rules import events
from rules.ending import overshoots
from rules.game import ZONK
from rules.groupings import holds_that_may_win
from rules.record import replace
from rules.refusals import HoldMore, MustRoll, ScoreMore
from rules.ruleset.describing import dice_noun
from rules.scoring import legal_holds

_TIME_TO_READ = 1_800

Hints = Iterator[tuple[str, Tip]]


def follow(before: Table, table: Table) -> Table:
    if before.position == table.position:
        return table
    hinted = table.memory.hinted
    hints = (*_what_happened(table), *_what_is_next(table)) if table.in_game else ()
    showing = [view for view, _ in table.moments]
    for topic, tip in hints:
        if topic not in hinted and tip.moment in (None, *showing):
            first = showing.index(tip.moment) if tip.moment else len(showing)
            later = ((view, ends + _TIME_TO_READ) for view, ends in table.moments[first:])
            moments = (*table.moments[:first], *later)  # any move still cuts a moment short
            return replace(table, tip=tip, moments=moments).remember(hinted=hinted | {topic})
    return replace(table, tip=None)


def _what_happened(table: Table) -> Hints:
    game, log = table.game, table.playing.log
    happened = log[-1].events if log and isinstance(log[-1], Played) else ()
    for before, event in pairwise((None, *happened)):
        match event:
            case events.TurnLost(foul=name) if foul := game.rules.foul(name):
                yield (
                    f"foul {name}",
                    Tip(foul.means or "A foul costs the turn", lost_turn(game, event, before)),
                )
            case events.TurnLost(mark=mark) if mark == ZONK:
                yield "zonk", Tip(f"{game.rules.bust}: no score, turn lost", lost_turn(game, event, before))
            case events.Banked(player) if (
                table.source is DiceSource.REAL and not game.players[player].computer
            ):
                for bank in (view for view, _ in table.moments if isinstance(view, BankView)):
                    yield "meant zonk", Tip(f"Meant {game.rules.bust}? Long ROLL", bank)
            case events.LastRound(finisher) if finisher is not None:
                yield "last round", Tip("One more turn each", last_round(game.players[finisher]))
            case _:
                pass


def _what_is_next(table: Table) -> Hints:
    game = table.game
    if game.owing:
        yield "hit", Tip("Take it, or pass for free")
    elif game.player.computer or has_thrown_a_win(table) or holds_that_may_win(game.turn, game.rules):
        return
    elif game.turn.begun:
        yield from _in_a_turn(table)
    elif (how := source_of(table).help.first_time) and not game.over:
        yield table.source.label, Tip(how)


def _in_a_turn(table: Table) -> Hints:
    game, totals = table.game, totals_at_risk(table)
    refusal = bank_refusal(table, totals)
    if game.turn.in_limbo or isinstance(refusal, MustRoll):
        yield "limbo", Tip("Limbo: every die scored", limbo(game) if game.turn.in_limbo else None)
    if game.turn.throw:
        yield "hold", Tip("You keep the solid dice")
    if len(totals) > 1:
        yield "one throw", Tip("BANK asks how they fell")
    match refusal:
        case HoldMore(dice):
            kept = len(game.turn.held) + sum(len(hold.dice) for hold in pending_hold(table))
            yield "dice to bank", Tip(f"A bank needs {kept + dice} {dice_noun(kept + dice)} kept")
        case ScoreMore(points, to_enter):
            first = "Your first bank needs" if to_enter else "A bank needs"
            yield "points to bank", Tip(f"{first} {totals[-1] + points:,}")
        case None if not overshoots(game.player.total + totals[-1], game.rules):
            yield "bank", Tip(f"Bank it, or risk {game.rules.busts(1)}")
        case _:
            pass
    if len(legal_holds(game.turn.throw, game.rules)) > 1:
        yield "other", Tip("HOLD keeps other dice")
