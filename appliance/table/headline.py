"""What the live page says first: the box's own view, put into words for a larger screen."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto

from appliance.table.computers.moves import seat_to_move
from appliance.table.model import views
from appliance.table.model.scene import Key, Scene
from appliance.table.model.state import Table
from appliance.table.model.views import Contender, Die, Lie
from appliance.table.play.banking import TooFar, bank_refusal, totals_at_risk, unfinished_words
from appliance.table.play.boards import forfeits, goal, penalty_warning
from appliance.table.service import selftest
from appliance.table.starting.evening import game_is_on_show
from appliance.table.turn.hits import why_owed
from rules.ending import won_with
from rules.game import FEWEST_PLAYERS, Game
from rules.history import History
from rules.record import Record, replace
from rules.refusals import HoldMore
from rules.ruleset.describing import dice_noun
from rules.scoring import spell


class Emphasis(StrEnum):
    PLAIN = auto()
    STRONG = auto()
    NEWS = auto()


class Remark(Record, frozen=True):
    text: str
    emphasis: Emphasis = Emphasis.PLAIN


class Headline(Record, frozen=True):
    who: str  # whom the box waits for
    doing: str
    at_risk: tuple[int, ...] = ()  # two while real dice may have been thrown in either of two ways
    dice: tuple[Die, ...] = ()
    remarks: tuple[Remark, ...] = ()
    roster: tuple[Contender, ...] = ()  # before a game, in place of its standings

    def remarking(self, *remarks: Remark) -> "Headline":
        return replace(self, remarks=tuple(remark for remark in (*self.remarks, *remarks) if remark.text))


def headline_at(table: Table, mode: Scene) -> Headline:
    if selftest.is_running(table):
        return Headline("Self-test", "The game waits")
    if table.in_game and not game_is_on_show(table):
        return Headline("Who's playing?", "Press ROLL to play")
    return _of_mode(table, mode).remarking(*_interruptions(table))


def _of_mode(table: Table, mode: Scene) -> Headline:
    match view := mode.view:
        case views.Lobby():
            seats = enumerate(view.names, start=1)
            roster = tuple(Contender(name or "", f"Seat {seat}", awaited=False) for seat, name in seats)
            start = "BANK starts the game" if len(table.memory.joined) >= FEWEST_PLAYERS else ""
            headline = Headline("Who's playing?", "Press ROLL to join", roster=roster)
            return headline.remarking(Remark(start, Emphasis.STRONG), Remark(f"Playing {view.setup}"))
        case views.OpeningView():
            awaited = [contender.name for contender in view.contenders if contender.awaited]
            if len(awaited) != 1:
                return Headline("Opening roll", view.title, roster=view.contenders)
            return Headline(awaited[0], "is up", roster=view.contenders).remarking(
                Remark("Opening roll", Emphasis.NEWS), Remark(view.title)
            )
        case views.SeatPlan():
            roster = tuple(Contender(name, f"Seat {seat}", awaited=True) for seat, name in view.places)
            return Headline("Move seats?", "Anyone may answer, on the box", roster=roster)
        case views.TurnView():
            return _of_turn(table, view, mode.bank)
        case views.OneThrow():
            return Headline(view.name, unfinished_words(table), dice=_lying(view.faces)).remarking(
                Remark(view.question, Emphasis.NEWS),
                _answer("Apart", view.apart, view.apart_lacks),
                _answer("Together", view.together, view.together_lacks),
            )
        case views.Throw():
            later = Remark(f"Then {spell(view.later)}" if view.later else "", Emphasis.NEWS)
            return Headline(view.heading, view.question, dice=_lying(view.faces)).remarking(later)
        case views.Question():
            return Headline(table.name_at(min(mode.seats)), view.question, dice=view.dice)
        case views.Listing():
            return Headline(table.name_at(min(mode.seats)), view.title)
        case _:
            return _between_turns(table.playing.history)


def _of_turn(table: Table, turn: views.TurnView, bank: Key | None) -> Headline:
    points = (turn.at_risk, turn.at_most) if turn.at_most > turn.at_risk else (turn.at_risk,)
    headline = Headline(turn.name, "is up", points, turn.dice)
    if bank and bank.label == "Bank":
        totals = " or ".join(f"{turn.total + each:,}" for each in points)
        headline = headline.remarking(Remark(f"Bank to reach {totals}", Emphasis.STRONG))
    elif bank and bank.barred:
        headline = headline.remarking(Remark(_why_no_bank(table)))
    elif seat_to_move(table):
        headline = headline.remarking(Remark(turn.hint))
    said = " ".join(remark.text for remark in headline.remarks).upper()
    return headline.remarking(*(Remark(line) for line in turn.aside if line.upper() not in said))


def _why_no_bank(table: Table) -> str:
    match refusal := bank_refusal(table, totals_at_risk(table)):
        case HoldMore(dice):
            return f"{dice} more {dice_noun(dice)} to bank"
        case None | TooFar():  # which the turn's own lines say
            return ""
        case _:
            return str(refusal)


def _between_turns(history: History) -> Headline:
    game = history.game
    if game.winner is not None:
        next_game = "" if game.owing else "Press ROLL at any seat to play the next game"
        how = Remark(f"With {won_with(game)} in one throw" if game.won_at_once else "", Emphasis.NEWS)
        wins = Headline(game.players[game.winner].name, "wins")
        return wins.remarking(how, *_debts(history), Remark(next_game))
    if game.owing:
        how = Remark("ROLL once it is taken, or BANK to pass on it")
        return Headline(*who_owes(game, game.owing)).remarking(*_debts(history), how)
    unthrown = (Die(0, Lie.UNTHROWN),) * game.rules.dice
    return Headline(game.player.name, "is up", dice=unthrown).remarking(
        Remark(goal(game), Emphasis.NEWS), Remark(penalty_warning(game)), Remark(forfeits(game))
    )


def _debts(history: History) -> Iterator[Remark]:
    """Each reason once, with whose it is unless the headline has said so."""
    game = history.game
    reasons = {number: why_owed(history, number) for number in game.owing}
    for why in dict.fromkeys(reasons.values()):
        players = [number for number in reasons if reasons[number] == why]
        whose = who_owes(game, players) if game.over or players != game.owing else ()
        yield Remark(" ".join((*whose, why)), Emphasis.STRONG)


def who_owes(game: Game, players: list[int]) -> tuple[str, str]:
    """Such as "Moth" and "owes a hit"."""
    first, *others = (game.players[number] for number in players)
    if not others:
        return first.name, f"owes {game.rules.hits.so_many(first.owed)}"
    one_each = all(each.owed == 1 for each in (first, *others))
    what = game.rules.hits.so_many(1) if one_each else game.rules.hits.noun(2)
    if len(players) == len(game.present):
        return "Everyone", f"owes {what}"
    who = f"{first.name} and {others[0].name}" if len(others) == 1 else f"{len(players)} players"
    return who, f"owe {what}"


def _interruptions(table: Table) -> Iterator[Remark]:
    """What stands in front of the mode on the box's own screen."""
    for dialog in table.dialogs:
        if dialog.seat is not None:
            yield Remark(f"Seat {dialog.seat} has a list open")
    if table.unsaved:
        yield Remark("Not saving", Emphasis.NEWS)


def _answer(how: str, points: str, lacks: str) -> Remark:
    return Remark(f"{how} {points}: {lacks}") if lacks else Remark(f"{how} {points}", Emphasis.STRONG)


def _lying(faces: Iterable[int]) -> tuple[Die, ...]:
    return tuple(Die(face, Lie.LOOSE) for face in faces)
