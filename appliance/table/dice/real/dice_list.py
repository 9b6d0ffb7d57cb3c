"""The Dice list, on a long HOLD: sets held from real dice."""

from functools import partial
from itertools import groupby

from appliance.table.dialogs.contents import MOST_ROWS, NO_LIST, Content, Item, Menu, confirmed
from appliance.table.dialogs.editors import face_dials
from appliance.table.dice.real.dice_sets import SetEntry, sets_that_fit, wins_that_fit
from appliance.table.dice.real.slips import stray_die
from appliance.table.dice.shared import amend, is_up
from appliance.table.model.seats import DiceSource, Seat
from appliance.table.model.state import Table
from appliance.table.play.banking import with_pending_hold
from appliance.table.play.moves import has_thrown_a_win, no_score, pending_hold, plays, undo
from rules.actions import Hold, Together
from rules.record import replace
from rules.scoring import legal_holds, spell, wins_at_once


def dice_list(table: Table, seat: Seat) -> Content | str:
    """A throw on the screen is from another source, and its hold goes in with the set."""
    if not is_up(table, seat) or table.source is DiceSource.BOX:
        return NO_LIST
    mending = [*take_back_rows(table, seat), *_last_throw_rows(table, seat)]
    if has_thrown_a_win(table):
        return Menu("Dice I held", mending)
    sets, rare = sets_that_fit(with_pending_hold(table)), [*_nothing_rows(table), *_winning_rows(table)]
    if len(sets) + len(mending) + len(rare) <= MOST_ROWS:
        rows = [_row(table, each) for each in sets]
    else:
        rows = [row for kind, alike in groupby(sets, _kind) for row in _folded(table, kind, list(alike))]
    rows[1:1] = mending
    return Menu("Dice I held", [*rows, *rare]) if rows or rare else "Too few dice for a set"


def _last_throw_rows(table: Table, seat: Seat) -> list[Item]:
    if not (throw := table.game.turn.throw):
        return []
    holds = legal_holds(throw, table.game.rules)
    rows = [Item("", plays(Hold(hold.dice)), f"{hold.points:,}", faces=hold.dice) for hold in holds]
    misread = Item("Misread", opens=lambda: face_dials(table.name_at(seat), throw, amend, blanks=False))
    return [
        Item("Last throw", detail="Keep other dice", opens=partial(Menu, "From it I held", [*rows, misread]))
    ]


def _nothing_rows(table: Table) -> list[Item]:
    action, points = no_score(table), table.game.rules.scoring.nothing
    return (
        [Item("Nothing", plays(*pending_hold(table), action), f"{points:,}")]
        if isinstance(action, Hold)
        else []
    )


def _winning_rows(table: Table) -> list[Item]:
    wins = wins_that_fit(with_pending_hold(table))
    rows = [_entering(table, Item("", faces=dice), action) for dice, action in wins.items()]
    title = str(table.game.rules.ending.instant_win).capitalize()
    return [Item(title, value="wins", opens=partial(Menu, title, rows))] if rows[1:] else rows


def _entering(table: Table, row: Item, action: Hold | Together) -> Item:
    """The row that enters these dice. It asks first, if they would win the game."""
    row, game = replace(row, move=plays(*pending_hold(table), action)), table.game
    merged = game.turn.holds[-action.holds :] if isinstance(action, Together) else ()
    if not wins_at_once(sum(merged, action.dice), game.rules):
        return row
    why = f"Then {game.player.name} wins with {game.rules.ending.instant_win}."
    return confirmed(replace(row, value="wins"), "From one throw?", why)


def take_back_rows(table: Table, seat: Seat) -> list[Item]:
    """For the die that a long press added, when it was let go too early."""
    face = stray_die(table) if seat == table.seat_up else None
    return [Item("Take it back", undo, detail=f"That slow tap added a {face}", faces=(face,))] if face else []


def _row(table: Table, entry: SetEntry) -> Item:
    """A set that may or may not include dice already entered asks which, so that no two rows look alike."""
    held = entry.combination
    row = Item(held.pattern.capitalize(), value=f"{held.points:,}", faces=() if held.pattern else held.dice)
    rows = [
        _entering(table, Item(f"With my {spell(taken)}" if taken else "All new dice"), action)
        for taken, action in entry.actions.items()
    ]
    if len(rows) > 1:
        return replace(row, opens=partial(Menu, "Any entered already?", rows))
    (action,) = entry.actions.values()
    return _entering(table, replace(row, detail=rows[0].label if any(entry.actions) else ""), action)


def _kind(entry: SetEntry) -> str:
    """The row that it folds into, if the list is too long. Triples that cannot be tapped stay in sight."""
    dice = entry.combination.dice
    if len(set(dice)) > 1:
        return "Mixed sets"
    return "Four or more" if len(dice) > 3 else "1s and 5s" if dice[0] in (1, 5) else ""


def _folded(table: Table, kind: str, sets: list[SetEntry]) -> list[Item]:
    rows = [_row(table, each) for each in sets]
    if not kind or len(rows) == 1:
        return rows
    if len(rows) > MOST_ROWS and kind == "Four or more":
        sizes = groupby(rows, lambda row: len(row.faces))
        rows = [
            Item(f"{size} alike", opens=partial(Menu, f"{size} alike", list(alike))) for size, alike in sizes
        ]
    return [Item(kind, opens=partial(Menu, kind, rows))]
