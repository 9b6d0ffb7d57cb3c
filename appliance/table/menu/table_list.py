"""The Table list, on a long BANK: everything that is not a move in the game."""

from collections.abc import Iterator
from functools import partial

from appliance import __version__
from appliance.table.computers.computer_list import computer_item
from appliance.table.controllers.controller_list import controller_items
from appliance.table.dialogs.contents import Content, Item, Menu, Pages, YesOrNo, confirmed
from appliance.table.menu.choice_rows import coach_item, dice_item, rules_item, sound_item
from appliance.table.menu.lessons import lessons
from appliance.table.menu.player_rows import at_stake, player_items
from appliance.table.menu.sheet_pages import sheet_pages
from appliance.table.model import views
from appliance.table.model.effects import PowerOff
from appliance.table.model.memory import Opening, Phase
from appliance.table.model.scene import Move
from appliance.table.model.seats import Seat
from appliance.table.model.state import Table
from appliance.table.people.hall_of_fame import hall_of_fame, has_records
from appliance.table.people.name_lists import regulars_item
from appliance.table.phone.phone_rows import phone_items, question_items
from appliance.table.play.moves import last_actor, last_deed, undo
from appliance.table.service import selftest
from appliance.table.starting import lobby, opening
from appliance.table.starting.evening import OnOffer, end_evening
from appliance.table.starting.moves import (
    back_to_game,
    last_to_go,
    opening_of,
    rematch,
    to_lobby,
    to_lobby_together,
    undo_in_opening,
    undo_kick_off,
)
from rules.game import FEWEST_PLAYERS, Game
from rules.record import replace

_WAY_BACK_LASTS = 5_000
_NO_RECORDS = views.Question("No records yet")


def table_list(table: Table, seat: Seat) -> Content:
    items = {Phase.LOBBY: _in_the_lobby, Phase.OPENING: _in_the_opening, Phase.GAME: _in_a_game}
    kept = "The box is not saving: this game will be lost." if table.unsaved else "The game is kept."
    power_off = confirmed(Item("Power off", lambda table, _: table.emit(PowerOff())), "Power off?", kept)
    first, *rest = items[table.memory.phase](table, seat)  # the first is chosen by habit, so it stays first
    return Menu("Table", [first, *question_items(table), *rest, power_off])


def carry_on(table: Table, seat: Seat) -> Content:
    """The offer at the start, which waits as long as it must."""
    return YesOrNo("Carry on?", _where_it_stands(table.game), yes=_go_on, no=_new_evening, patience=None)


def _go_on(table: Table, seat: Seat) -> Table:
    return table.closed(seat).reset(OnOffer)


def _where_it_stands(game: Game) -> str:
    owing = f"{game.players[game.owing[0]].name} owes {game.rules.hits.so_many(1)}." if game.owing else ""
    if game.winner is not None:
        return f"{game.players[game.winner].name} has won. {owing}"
    return f"{len(game.present)} players. " + (
        owing or f"{game.player.name} is up, on {game.player.total:,}."
    )


def _new_evening(table: Table, seat: Seat) -> Table:
    table = end_evening(to_lobby(table, seat))
    return table.say("To get the game back: long BANK, then ROLL", _WAY_BACK_LASTS)


def _in_the_lobby(table: Table, seat: Seat) -> Iterator[Item]:
    """A game that was left comes first, where Undo would be."""
    just_left = table.match is not None and table.match.unfinished
    yield from _last_game(table) if just_left else ()
    yield _how_to_play(table)
    yield rules_item(table)
    yield dice_item(table)
    yield computer_item(table)
    if seat in table.memory.people:
        yield Item("Leave this seat", lobby.leave)
    if has_records(table):
        yield Item("Hall of fame", opens=lambda: Pages(hall_of_fame(table) or [_NO_RECORDS]))
    yield from () if just_left else _last_game(table)
    yield _settings(
        table, sound_item(table), Item("Self-test", selftest.begin, detail="Lamps, buzzer, buttons")
    )


def _in_the_opening(table: Table, seat: Seat) -> Iterator[Item]:
    contest = opening_of(table)
    yield _undo(undo_in_opening, _latest_throw(table, contest))
    yield Item("Start again", opening.start_again, detail="Everyone throws again")
    if len(contest.throws) > FEWEST_PLAYERS:
        leavers = [_leaver(table, contender) for contender in contest.throws]
        yield Item("Sit out", opens=partial(Menu, "Who sits out?", leavers))
    yield _how_to_play(table)
    yield _settings(table, dice_item(table), sound_item(table))
    yield from _last_game(table)
    yield Item("Lobby", to_lobby_together, detail="Everyone stays seated")


def _in_a_game(table: Table, seat: Seat) -> Iterator[Item]:
    match, history = table.playing, table.playing.by_people
    if history.steps:
        yield _undo(undo, f"{last_actor(history)} {last_deed(history)}")
        yield Item("Scoresheet", opens=lambda: Pages(sheet_pages(match.history)))
    else:
        just_begun = not match.log and table.memory.last_opening
        yield _undo(undo_kick_off, "The end of the opening roll" if just_begun else "")
        yield Item("Redo opening roll", rematch)
    yield from player_items(table, seat)
    yield _how_to_play(table)
    rules = replace(rules_item(table), detail="For the next game")
    yield _settings(table, dice_item(table), sound_item(table), rules)
    lost = f"{at_stake(table)} The scoresheet is kept.".strip()
    yield confirmed(Item("New game", to_lobby_together), "New game?", lost)


def _undo(move: Move, takes_back: str) -> Item:
    return Item("Undo", move, detail=takes_back, barred="" if takes_back else "Nothing to undo yet")


def _latest_throw(table: Table, contest: Opening) -> str:
    last = last_to_go(contest, table.memory.computers)
    return f"{table.memory.names[last]}'s opening throw" if last else ""


def _how_to_play(table: Table) -> Item:
    return Item("How to play", opens=lambda: Pages(lessons(table.rules, table.source)))


def _settings(table: Table, *rows: Item) -> Item:
    rows = (*rows, coach_item(table), regulars_item(table), *phone_items(table), *controller_items(table))
    detail = f"{rows[0].label}, coach, names{', phone' * table.house.may_serve_pages}"
    return Item("Settings", detail=detail, opens=partial(Menu, f"Settings, v{__version__}", rows))


def _last_game(table: Table) -> Iterator[Item]:
    if table.match:
        yield Item("Back to last game", back_to_game)


def _leaver(table: Table, contender: Seat) -> Item:
    return Item(table.memory.names[contender], lambda table, _: opening.drop_out(table, contender))
