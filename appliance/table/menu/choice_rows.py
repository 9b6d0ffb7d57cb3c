"""The rows of the Table list that change a choice: rule set, dice and sound."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from appliance.table.dialogs.contents import Item, Menu, Pages
from appliance.table.dice.sources import SOURCES
from appliance.table.dice.tray.reports import HOW_TO_SET_UP
from appliance.table.dice.tray.throws import NO_TRAY
from appliance.table.model import views
from appliance.table.model.memory import Choices
from appliance.table.model.scene import Move
from appliance.table.model.seats import DiceSource, Seat, SoundLevel
from appliance.table.model.state import Table
from rules.record import replace

T = TypeVar("T", bound=str)

_LEVELS = {
    SoundLevel.ON: "Every sound",
    SoundLevel.REMINDERS: "Only turns and hits",
    SoundLevel.OFF: "The lamps say it all",
}


def rules_item(table: Table) -> Item:
    sets = {name: f"{rules.dice} dice, {rules.ending.goal}" for name, rules in table.house.rule_sets.items()}
    broken = [
        Item(
            name, value="broken", detail="ROLL shows why", opens=partial(Pages, [views.Trouble(name, cause)])
        )
        for name, cause in table.house.broken_rules.items()
    ]
    return _choice(
        "Rules", table.memory.choices.rules, sets, lambda was, new: replace(was, rules=new), broken
    )


def dice_item(table: Table) -> Item:
    has_tray = table.house.has_tray
    sources = {
        name: each.help.about for name, each in SOURCES.items() if has_tray or name is not DiceSource.TRAY
    }
    set_up = Item(
        "Set up the tray", detail="For new dice, or a moved camera", opens=partial(Pages, [HOW_TO_SET_UP])
    )
    return _choice(
        "Dice",
        table.memory.choices.dice,
        sources,
        lambda was, new: replace(was, dice=new),
        [set_up] * has_tray,
    )


def sound_item(table: Table) -> Item:
    return _choice("Sound", table.memory.choices.sound, _LEVELS, lambda was, new: replace(was, sound=new), [])


def coach_item(table: Table) -> Item:
    is_on = table.memory.choices.coach

    def switch(table: Table, seat: Seat) -> Table:
        table = replace(table, tip=None).remember(choices=replace(table.memory.choices, coach=not is_on))
        return table.say("Coach: off" if is_on else "Coach: on")

    return Item("Coach", switch, "on" if is_on else "off", "Says what to keep, and when to bank")


def _choice(
    title: str,
    current: T,
    options: Mapping[T, str],
    change: Callable[[Choices, T], Choices],
    extra: list[Item],
) -> Item:
    def choosing(option: T) -> Move:
        def choose(table: Table, seat: Seat) -> Table:
            table = table.remember(choices=change(table.memory.choices, option))
            return table.say(
                NO_TRAY if option is DiceSource.TRAY and not table.tray_works else f"{title}: {option}"
            )

        return choose

    items = [
        Item(str(option), choosing(option), "now" if option == current else "", detail)
        for option, detail in options.items()
    ]
    cursor = list(options).index(current) if current in options else 0
    return Item(title, value=str(current), opens=partial(Menu, title, items + extra, cursor))
