"""What a seat has in front of it: a picture, and what each of its buttons does."""

from collections.abc import Callable, Collection, Hashable
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING

from appliance.table.model.seats import Button, Millis, Seat
from appliance.table.model.views import Turn, View
from rules.record import Record

if TYPE_CHECKING:
    from appliance.table.model.state import Table

DIALOG_PATIENCE = 15_000

Move = Callable[["Table", Seat], "Table"]


class Key(Record, frozen=True):
    """What a button does now, and the word for it in the screen's bottom row."""

    label: str
    move: Move
    barred: bool = False  # it would be refused, so the label says what is missing
    throws: Callable[[], Turn] | None = None  # the turn with its dice in the air, while the key is down


class Call(Enum):
    """Why a scene's lamps are lit, which decides how they blink and whether the buzzer nags."""

    NONE = auto()
    TURN = auto()
    HIT = auto()
    ANSWER = auto()  # a bank waits on it, and its player may think that they are done


class Prompt(Record, frozen=True):
    """What a seat is being asked. When it changes, the seat's taps are ignored for a moment."""

    topic: str
    about: tuple[Hashable, ...] = ()


class Scene(Record, frozen=True, kw_only=True):
    view: View
    seats: Collection[Seat]  # who is being asked
    prompt: Prompt
    hold: Key | None = None
    roll: Key | None = None
    bank: Key | None = None
    lit: Collection[Seat] = ()
    call: Call = Call.NONE
    must_be_seen: bool = False  # a tap during a moment only skips the moment
    row: Hashable = None  # what ROLL would choose, in a list
    tip: str = ""  # a line above the keys; left empty, a first-time hint may have it
    patience: Millis | None = DIALOG_PATIENCE  # how long it stays, as a dialog left alone

    # `scene_for` fills these in.
    moment: View | None = None  # in front of the view
    notice: str = ""  # in place of the keys' labels
    since: Millis = 0  # when the seat could first see this prompt

    def key(self, button: Button) -> Key | None:
        return {Button.HOLD: self.hold, Button.ROLL: self.roll, Button.BANK: self.bank}[button]


class Topic(StrEnum):
    """Where a dialog's path begins."""

    TABLE = auto()
    CALL = auto()
    DICE = auto()
    FIX_READING = auto()
    FIX_THROW = auto()
    BANK_WITHOUT = auto()
    CARRY_ON = auto()
    NAME = auto()
    COMPUTERS = auto()
    LIVE_ADDRESS = auto()
    HOUSE_ADDRESS = auto()


class Dialog(Record, frozen=True):
    """A place in the lists. What is there is worked out afresh from the table, so it is never stale."""

    seat: Seat | None  # None puts it to everyone
    path: tuple[str, ...]  # a Topic, and then the label of each row that was opened
    cursor: int | None = None  # None is wherever that list starts
    dials: tuple[int, ...] = ()
    touched_at: Millis = 0
    text: str = ""  # spelt so far
