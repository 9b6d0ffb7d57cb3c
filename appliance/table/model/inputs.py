"""All that can happen to the table. Each goes in through `step`, and nothing else changes it."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import TYPE_CHECKING

from appliance.table.model.seats import Button, Millis, Seat
from rules.record import Record

if TYPE_CHECKING:  # the first picture does not wait for the rules
    from appliance.table.model.careers import Career
    from appliance.table.model.changes import Caller, Change
    from appliance.table.model.controllers import InputDevice
    from appliance.table.model.match import Match
    from appliance.table.model.memory import Memory
    from appliance.table.model.people import Regulars
    from firmware_bridge.protocol import Report
    from rules.game import Game
    from rules.ruleset import RuleSet
    from rules.strategy.advice import Advice


LONG_PRESS = 800


class Kind(Enum):
    PRESS = auto()
    TAP = auto()
    LONG = auto()
    SLAP = auto()  # all three of a seat's buttons at once
    HALF_SLAP = auto()  # a slow one, or one that missed a button. It must not be taken for a bank
    STUCK = auto()
    FREED = auto()


class Gesture(Record, frozen=True):
    kind: Kind
    seat: Seat
    button: Button
    began: Millis


class Fingers(Record, frozen=True):
    """The buttons that are down, and since when, while each may still prove a tap, a long press or noise."""

    down: Mapping[tuple[Seat, Button], Millis]


class Tick(Record, frozen=True):
    now: Millis


class Shown(Record, frozen=True):
    """The table as it stands has been stored, and its pictures and sounds sent."""

    at: Millis


class TrayNews(Record, frozen=True):
    report: "Report | None"


class PanelNews(Record, frozen=True):
    lost: str | None  # the cause, or None when it is back
    panel: int = 0


class DevicesFound(Record, frozen=True):
    devices: "tuple[InputDevice, ...]"  # all that are plugged in now


class KeyTapped(Record, frozen=True):
    """A key that is no seat's button."""

    device: "InputDevice"
    code: int
    began: Millis


class KeyHeld(Record, frozen=True):
    """Any key of a controller, once it has been down for some seconds."""

    device: "InputDevice"
    code: int


class RulesLearnt(Record, frozen=True):
    """By the solver."""

    rules: "RuleSet"
    failed: bool


class Advised(Record, frozen=True, kw_only=True):
    """For the least that the turn may be worth, and for the most. There is none if the solver failed."""

    game: "Game | None" = None
    advice: "tuple[Advice, ...]" = ()


class RecordsRead(Record, frozen=True):
    feats: "tuple[Career, ...]"
    game_number: int  # of the game on the table, which is not among them


class HotspotState(Record, frozen=True):
    """Of the box's own Wi-Fi, which has a name only while it is on."""

    name: str = ""
    password: str = ""
    changing: bool = False  # it is starting, or stopping
    trouble: str = ""


class AddressFound(Record, frozen=True):
    url: str | None  # of the live scoresheet; None with no network
    trouble: str = ""  # why it is not being served, network or no
    hotspot: HotspotState = HotspotState()


class HouseKeyUsed(Record, frozen=True):
    secret: str


class ChangeAsked(Record, frozen=True):
    """From the house page."""

    secret: str
    change: "Change"
    caller: "Caller"


class RulesStored(Record, frozen=True):
    name: str
    rules: "RuleSet | None"  # None if the file was deleted
    caller: "Caller"


class DateTaken(Record, frozen=True):
    refusal: str
    caller: "Caller"


class PowerOffAnswered(Record, frozen=True):
    refusal: str | None


class SavingNews(Record, frozen=True):
    failure: str | None  # the cause, or None when saving works again


class TableFound(Record, frozen=True):
    """How the table was left, which could not be read at the start."""

    memory: "Memory | None"
    match: "Match | None"
    regulars: "Regulars"


class Alarm(Record, frozen=True):
    title: str
    cause: str


class SelfTestAsked(Record, frozen=True):
    pass


News = (
    TrayNews
    | PanelNews
    | DevicesFound
    | KeyTapped
    | KeyHeld
    | RulesLearnt
    | Advised
    | RecordsRead
    | AddressFound
    | HouseKeyUsed
    | ChangeAsked
    | RulesStored
    | DateTaken
    | PowerOffAnswered
    | SavingNews
    | TableFound
    | Alarm
    | SelfTestAsked
)
Input = Gesture | Fingers | Tick | Shown | News
