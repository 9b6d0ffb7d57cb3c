"""What the screen says, with no word on where the pixels go."""

from enum import Enum, auto

from rules.record import Record

Faces = tuple[int, ...]
KeyFlags = tuple[bool, bool, bool]  # for HOLD, ROLL and BANK


class Splash(Record, frozen=True):
    """The first sign of life."""


class Lobby(Record, frozen=True):
    names: tuple[str | None, ...]  # one for each seat of the box; None where nobody has joined
    newest: int | None  # the seat, from 1, whose name was just dealt
    setup: str  # "six-dice, real dice"
    hint: str  # "Press ROLL to join"


class Contender(Record, frozen=True):
    name: str
    result: str  # "1,050", "4" or "2nd"; empty until they have one
    awaited: bool


class OpeningView(Record, frozen=True):
    title: str  # "Highest throw starts", "Tie! Throw again"
    contenders: tuple[Contender, ...]


class SeatPlan(Record, frozen=True):
    """Asks whether to move seats."""

    places: tuple[tuple[int, str], ...]  # seat and nickname, in order of play


class Lie(Enum):
    """How a die lies in a turn."""

    HELD = auto()  # from an earlier throw
    CHOSEN = auto()  # part of the hold that is selected
    LOOSE = auto()
    UNTHROWN = auto()  # its face means nothing
    TUMBLING = auto()  # its face only counts the frames


class Die(Record, frozen=True):
    face: int  # 0 if the box was never told it
    lie: Lie


class Standing(Record, frozen=True):
    name: str
    total: int
    marked: bool = False  # up now, or the winner
    owed: int = 0
    sitting_out: bool = False
    place: int = 0  # 1 leads; nobody has a place until somebody scores


class Scoreboard(Record, frozen=True):
    """The marked player stands over the leader, and the rest take turns in the rows that are left."""

    standings: tuple[Standing, ...]
    note: str = ""  # takes its turn too, first: "Moth loses a go"
    goal: str = ""  # the marked player's: "5,800 to go", "Beat 10,200"
    page: int = 0  # counts on for ever
    hint: str = ""  # in small type, when there is no note: "Triples: long HOLD"
    dice: tuple[Die, ...] = ()  # the marked player's, which take a row

    @property
    def has_pages(self) -> bool:
        return len(self.standings) - 1 + bool(self.note or self.hint) > BOARD_ROWS - bool(self.dice)


BOARD_ROWS = 2


class OwnScore(Record, frozen=True):
    """For a player with a panel of their own, while the box waits for someone else."""

    own: Standing
    rank: str  # "2nd of 6"
    other: str  # a nickname
    stake: str  # theirs: "+350", "2 hits", "is up"
    below: tuple[Die, ...] | Standing | str  # their dice, the leader, "banked, now 700" or "You lead"
    awaited: bool = True  # or else their turn has just ended


class Reminder(Record, frozen=True):
    """A name across the screen, for someone about to Space."""

    name: str
    inverted: bool
    words: str = "Your turn!"


class Coaching(Record, frozen=True):
    """One line: words, dice, and then what to do."""

    words: str  # "Tap HOLD until", "Coach: BANK"
    hold: Faces = ()  # unless it is the one that is chosen
    deed: str = ""  # "ROLL", "BANK"
    risk: str = ""  # of throwing on from the dice that are chosen: "Zonk risk 16%"


class TurnView(Record, frozen=True):
    name: str
    total: int
    at_risk: int
    dice: tuple[Die, ...]
    aside: tuple[str, ...] = ()  # at most two short lines beside the points: "LIMBO", "Bank to lead"
    hint: str = ""  # one line: "Zonk? Long ROLL"
    at_most: int = 0  # above `at_risk` while real dice may have been thrown in a way that is worth more
    coaching: Coaching | None = None


class BankView(Record, frozen=True):
    """The turn as it lay, with its new total, and stamped."""

    turn: TurnView
    seat: int


class OneThrow(Record, frozen=True):
    """Asks, before a bank, whether some real dice were thrown apart or together."""

    name: str
    faces: Faces  # 0 for one that the box was never told
    question: str  # "One throw?", "Another set?"
    apart: str  # what HOLD makes it: "350", or "350+" with more to ask
    together: str  # and ROLL, which may be "WIN"
    apart_lacks: str = ""  # "need 500"
    together_lacks: str = ""
    when: str = ""  # in a turn with a limbo: "before limbo"


class Throw(Record, frozen=True):
    """Dice to look at, confirm or correct."""

    heading: str  # a nickname
    faces: Faces  # up to six; 0 is an empty place
    question: str  # "Use these dice?", "A Zonk?", "Read 3 dice, not 4"
    cursor: int | None = None  # the die being corrected
    later: Faces = ()  # another throw, which came before this one was answered


class HitOwed(Record, frozen=True):
    name: str
    total: int
    count: int
    noun: str  # already singular or plural: "hit", "sips"; at most 10 letters
    why: str  # "for getting in, 1,000, magic 4,200"
    others: int = 0  # how many more who read this panel owe some
    banked: int = 0  # the points that earned it, just now


class ZonkView(Record, frozen=True):
    name: str
    faces: Faces  # empty when the throw was not entered
    lost: int
    bust: str = "Zonk"  # the house's word for it


class Moment(Record, frozen=True):
    """One word or number as large as it will go: LIMBO, SPAZ, UNDO, a magic number, a record."""

    above: str
    big: str
    below: str = ""


DO_NOT_UNPLUG = Moment("Turning off", "WAIT", "Do not unplug yet")
SAFE_TO_UNPLUG = Moment("Good night", "SAFE", "You can unplug now")


class Winner(Record, frozen=True):
    name: str
    won_with: str  # "10,450", "six alike"


class Entry(Record, frozen=True):
    label: str
    value: str = ""  # at the right: "on", "200", or what an undo takes back
    faces: Faces = ()  # drawn with pips, before the label


class Listing(Record, frozen=True):
    title: str
    entries: tuple[Entry, ...]
    cursor: int  # -1 if there is no choice to make
    detail: str = ""  # about the entry at the cursor: "Moth banked 1,050"


class Lesson(Record, frozen=True):
    """One page of the rules."""

    title: str
    text: str = ""
    scores: tuple[Entry, ...] = ()  # at most LESSON_ROWS, in place of the text
    place: str = ""  # "2/7"


LESSON_ROWS = 3


class Question(Record, frozen=True):
    question: str  # "Power off?"
    detail: str = ""  # a sentence, wrapped
    dice: tuple[Die, ...] = ()  # between the two


class Digits(Record, frozen=True):
    """A score being corrected."""

    name: str
    was: int
    digits: str  # five or six
    cursor: int


class Spelling(Record, frozen=True):
    title: str
    text: str
    choices: tuple[str, ...]  # groups of letters, or the letters of one
    cursor: int


class SheetPage(Record, frozen=True):
    names: tuple[str, ...]  # one or two columns
    rows: tuple[tuple[str, ...], ...]  # at most SHEET_ROWS of "4,200***", "Zonk", "=3,000"
    place: str  # "2/7"


SHEET_ROWS = 5


class Address(Record, frozen=True):
    """Where a page is, as a QR code and as text."""

    url: str
    title: str = "Live scores"
    code: str = ""  # to type on a TV

    @property
    def as_text(self) -> str:
        return self.url


class JoinWifi(Record, frozen=True):
    """The box's own Wi-Fi, as a QR code and as text."""

    name: str
    password: str

    @property
    def as_text(self) -> str:
        """As a phone's camera knows it."""
        return f"WIFI:T:WPA;S:{self.name};P:{self.password};;"


class Pattern(Enum):
    ALL_ON = auto()
    CHEQUERS = auto()
    BORDER = auto()  # the outermost pixels, and which way is up


class PanelTest(Record, frozen=True):
    pattern: Pattern


class ButtonTest(Record, frozen=True):
    doing: str  # "Seat 3 ROLL", "Lamp 4", "Buzzer"
    seen: tuple[tuple[bool, ...], ...]  # for each seat, whether HOLD, ROLL and BANK have been pressed
    hint: str


class Trouble(Record, frozen=True):
    title: str  # "Not saving", "Bad settings"
    cause: str  # wrapped; may be more than fits


View = (
    Splash
    | Lobby
    | OpeningView
    | SeatPlan
    | Scoreboard
    | OwnScore
    | Reminder
    | TurnView
    | BankView
    | OneThrow
    | Throw
    | HitOwed
    | ZonkView
    | Moment
    | Winner
    | Listing
    | Lesson
    | Question
    | Spelling
    | Digits
    | SheetPage
    | Address
    | JoinWifi
    | PanelTest
    | ButtonTest
    | Trouble
)


class Brightness(Enum):
    FULL = auto()
    DIM = auto()
    OFF = auto()


class Countdown(Record, frozen=True):
    """A press that is on its way to being a long one."""

    short: str  # what letting go does
    long: str  # and what holding on does
    percent: int


class Screen(Record, frozen=True):
    view: View
    legend: tuple[str, str, str] | None = None  # what HOLD, ROLL and BANK do, in 8 letters; "" for nothing
    notice: str = ""  # a passing line, in the legend's place: "200 more to get in"
    unsaved: bool = False  # the box is playing without saving
    brightness: Brightness = Brightness.FULL
    barred: KeyFlags = (False, False, False)  # that label says why a tap would fail: "Need 500"
    tip: str = ""  # one line that teaches, above the legend
    countdown: Countdown | None = None  # in the legend's place
    pressed: KeyFlags = (False, False, False)
    flipped: bool = False  # turned by 180 degrees, for the far side of the table
