"""The Call list, on a long ROLL: a Zonk or a foul. It always says who will pay."""

from collections.abc import Iterator
from functools import partial

from appliance.table.dialogs.contents import NO_LIST, Content, Item, Menu, ruled
from appliance.table.dice.real.dice_list import take_back_rows
from appliance.table.dice.tray.throws import Tray, dice_expected, read_again, resting, thrower
from appliance.table.model.seats import DiceSource, Seat
from appliance.table.model.state import Table
from appliance.table.play.moves import latest_action, latest_bank, no_score, pending_hold
from appliance.table.turn.late_calls import LastBank, foul_instead, last_bank, zonk_instead
from rules.actions import Bank, CallFoul, Withdraw, Zonk
from rules.events import Banked, Forfeited, NextUp, TurnLost
from rules.record import replace
from rules.ruleset import Foul, label_of
from rules.scoring import spell


def call_list(table: Table, seat: Seat) -> Content | str:
    if not table.in_game:
        return NO_LIST
    game = table.game
    rows = list(_zonk_rows(table, seat))
    if not game.over:
        rows += [
            *take_back_rows(table, seat),
            *_repeat_rows(table, seat),
            *(_foul_row(table, foul) for foul in game.rules.fouls),
            *_withdraw_rows(table),
        ]
    elif bank := last_bank(table):
        rows += [
            Item(
                foul.label,
                detail=foul.means,
                title="Call on the last bank",
                opens=partial(_either, table, bank, foul),
            )
            for foul in game.rules.fouls
        ]
    if table.source is DiceSource.BOX and rows:  # so that a slow ROLL and a second try call no foul
        rows.insert(0, Item("No call", detail="A short ROLL throws"))
    return Menu(f"Call on {game.player.name}", rows) if rows else NO_LIST


def _zonk_rows(table: Table, seat: Seat) -> Iterator[Item]:
    """Someone who has just banked, and calls a Zonk, means their own."""
    if table.source is DiceSource.BOX:
        return
    game, banked = table.game, _just_banked(table)
    rows = []
    if not (game.over or game.player.computer):
        rows.append(_no_score_row(table))
    if banked:
        name, own = game.players[banked.player].name, table.playing.seats[banked.player] == seat
        detail = f"Takes back the {banked.points:,}"
        row = Item(f"{game.rules.bust}, not a bank", zonk_instead, detail=detail, title=f"Call on {name}")
        rows.insert(0 if own else 1, row)
    yield from rows


def _repeat_rows(table: Table, seat: Seat) -> Iterator[Item]:
    """For a throw that fell just like the last, while the tray was not looking."""
    mark = resting(table)
    if (
        mark
        and seat == thrower(table)
        and not table.get(Tray).query
        and len(mark.faces) in dice_expected(table)
    ):
        yield Item("Read the tray", read_again, detail=f"A new throw: {spell(mark.faces)}")


def _no_score_row(table: Table) -> Item:
    """A throw on the screen scored, so this is about the one after it."""
    game, action = table.game, no_score(table)
    if not isinstance(action, Zonk):
        row = Item("Nothing", value=f"{game.rules.scoring.nothing:,}", detail="No score from all the dice")
        return ruled(table, row, *pending_hold(table), action)
    row = Item(game.rules.bust, detail=f"{game.player.name} threw no score")
    again = not game.turn.begun and isinstance(latest_action(table), Zonk)
    zonk = ruled(table, row, *pending_hold(table), action)
    return _unless_called(table, zonk, _paid_for(table, "") if again else None)


def _just_banked(table: Table) -> Banked | None:
    is_fresh = table.source is DiceSource.REAL and isinstance(latest_action(table), Bank)
    return latest_bank(table.playing.by_people) if is_fresh else None


def _withdraw_rows(table: Table) -> Iterator[Item]:
    rows = [
        ruled(table, Item(player.name, value=label_of(player.forfeits[-1])), Withdraw(number))
        for number, player in enumerate(table.game.players)
        if player.forfeits
    ]
    if rows:
        yield Item(
            "Withdraw a foul",
            title="Take back a call",
            detail="They keep their turn",
            opens=partial(Menu, "Who is let off?", rows),
        )


def _foul_row(table: Table, foul: Foul) -> Item:
    game, paid = table.game, _paid_for(table, foul.name)
    row = Item(foul.label, detail=foul.means)
    if not foul.any_time:
        call = CallFoul(game.up, foul.name)
        if paid is not None or not (bank := last_bank(table)):
            return _unless_called(table, ruled(table, row, call), paid)
        return replace(row, title="Call on either", opens=partial(_either, table, bank, foul))
    suspects = [
        ruled(table, Item(game.players[number].name), CallFoul(number, foul.name))
        for number in (game.up, *game.around_from(game.up)[:-1])
        if not (game.players[number].sitting_out or game.players[number].computer)
    ]
    rows = suspects if paid is None else [_called_already(table, paid), *suspects]
    return replace(row, title="Call on anyone", opens=partial(Menu, f"{foul.label}: who?", rows))


def _either(table: Table, bank: LastBank, foul: Foul) -> Menu:
    """Whoever is up comes first, so that no press made without reading takes back a bank."""
    game = table.game
    rows = (
        []
        if game.over
        else [
            ruled(
                table,
                Item(game.player.name, value="is up", detail="Loses this turn"),
                CallFoul(game.up, foul.name),
            )
        ]
    )
    rows.insert(0 if game.player.computer else 1, foul_instead(table, bank, foul))
    return Menu(f"{foul.label}: who?", rows)


def _unless_called(table: Table, row: Item, paid: int | None) -> Item:
    """Two people often call the same thing, so a second call is asked whether it is a new one."""
    if paid is None or row.barred:
        return row
    new = Item("A new one", row.move, detail=f"{table.game.player.name} loses this turn")
    rows = [_called_already(table, paid), new]
    return replace(row, value="just called", opens=partial(Menu, f"{row.label} again?", rows))


def _called_already(table: Table, player: int) -> Item:
    return Item("The same one", detail=f"It was called on {table.game.players[player].name}")


def _paid_for(table: Table, foul: str) -> int | None:
    """Who was called for this in this turn, or as the last one ended. A plain Zonk has no foul's name."""
    for step in reversed(table.playing.history.steps):
        for event in step.events:
            if isinstance(event, Forfeited | TurnLost) and event.foul == foul:
                return event.player
        if any(isinstance(event, NextUp) for event in step.events):
            break
    return None
