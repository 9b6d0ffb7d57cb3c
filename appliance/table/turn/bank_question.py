"""A bank that waits to hear how some real dice were thrown, or that none is missing."""

from collections import Counter

from appliance.table.dice.real.slips import checked
from appliance.table.dice.shared import bank, goes_too_far
from appliance.table.dice.sources import source_of
from appliance.table.model import views
from appliance.table.model.scene import Call, Key, Prompt, Scene
from appliance.table.model.seats import Seat
from appliance.table.model.state import Table
from appliance.table.play.announcing import or_more
from appliance.table.play.banking import bank_refusal, missing, totals_at_risk
from appliance.table.play.made_up import known_faces
from rules.groupings import Split
from rules.scoring import Dice

_ANSWER_LASTS = 950  # by when a second press of the same button is no longer a slip


def scene(table: Table, asked: Split) -> Scene:
    answers, seat = table.memory.answers or (), table.seat_up
    view = views.OneThrow(
        table.game.player.name,
        _as_entered(table, asked),
        "Another in one go?" if asked.known else "From one throw?",
        or_more(asked.apart),
        or_more(asked.together) if asked.together else "WIN",
        _lacks(table, asked.apart),
        _lacks(table, asked.together) if asked.together else "",
        _when(asked.limbos, table.game.turn.limbos),
    )
    return Scene(
        view=view,
        seats=[seat],
        prompt=Prompt("one throw", answers),
        hold=Key("Apart", lambda table, _: _answered(table, (*answers, False), "APART")),
        roll=Key("Together", lambda table, _: _answered(table, (*answers, True), "TOGETHER")),
        bank=Key("Back", _back),
        lit=[seat],
        call=Call.ANSWER,
        must_be_seen=True,
    )


def missed_tap(table: Table) -> Scene:
    game, seat = table.game, table.seat_up
    question = f"Bank {or_more(totals_at_risk(table))}?" if game.turn.begun else f"{game.rules.bust}?"
    check = "Are these all your dice?" if game.turn.begun else "Did no die score?"
    return Scene(
        view=views.Question(question, f"A tap was not counted. {check}", source_of(table).view(table).dice),
        seats=[seat],
        prompt=Prompt("missed tap"),
        roll=Key("Yes", _bank_anyway),
        bank=Key("No", lambda table, _: checked(table).say("Tap the dice that are missing")),
        lit=[seat],
        call=Call.ANSWER,
        must_be_seen=True,
    )


def _bank_anyway(table: Table, seat: Seat) -> Table:
    table = checked(table)
    _, _, bank_key = source_of(table).keys(table)
    return bank_key.move(table, seat)


def _answered(table: Table, answers: tuple[bool, ...], answer: str) -> Table:
    """A second question looks just like the first, so the answer is shown between them."""
    table = bank(table, source_of(table).help, answers)
    if table.memory.answers is None:
        return table
    return table.flash(
        views.Moment(f"{table.game.player.name} said", answer, "One more question"), _ANSWER_LASTS
    )


def _as_entered(table: Table, asked: Split) -> Dice:
    """If the set needs a pattern's made-up faces, the question is whether the rest came with that pattern."""
    holds = (hold for run in table.game.turn.runs if run.limbos == asked.limbos for hold in run.holds)
    known = Counter(face for hold in holds for face in known_faces(hold, table.playing.history))
    shown = tuple((Counter(asked.dice) & known).elements())
    return asked.dice if len(shown) == len(asked.dice) else (0,) * known[0] + shown


def _when(limbos_before: int, limbos: int) -> str:
    """The same dice may have been entered on both sides of a limbo."""
    if not limbos_before:
        return "before limbo" if limbos else ""
    return "after limbo" if limbos == 1 else f"after limbo {limbos_before}"


def _lacks(table: Table, totals: tuple[int, ...]) -> str:
    refusal = bank_refusal(table, totals)
    if refusal:
        return missing(refusal, totals[-1]).lower()
    return "too far" if goes_too_far(table, totals) else ""


def _back(table: Table, seat: Seat) -> Table:
    """To the question before, or to the turn."""
    if answers := table.memory.answers:
        return bank(table, source_of(table).help, answers[:-1])
    return table.remember(answers=None).ignore("Not banked yet")
