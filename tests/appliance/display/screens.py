"""One of every screen as players will see it, and the worst that each must survive."""

from appliance.table.controllers.login import WAY_BACK
from appliance.table.controllers.seating import Seating
from appliance.table.controllers.wording import cards
from appliance.table.dialogs.speller import GROUPS
from appliance.table.model.views import (
    Address,
    BankView,
    ButtonTest,
    Coaching,
    Contender,
    Countdown,
    Die,
    Digits,
    Entry,
    HitOwed,
    JoinWifi,
    Lesson,
    Lie,
    Listing,
    Lobby,
    Moment,
    OneThrow,
    OpeningView,
    OwnScore,
    PanelTest,
    Pattern,
    Question,
    Reminder,
    Scoreboard,
    Screen,
    SeatPlan,
    SheetPage,
    Spelling,
    Splash,
    Standing,
    Throw,
    Trouble,
    TurnView,
    Winner,
    ZonkView,
)
from rules.record import replace
from tests.stand_ins.usb import BUZZ, GAMEPAD, KEYBOARD

NAMES = ("Sir Cough", "Moth", "Biscuit", "Lady Fog", "Noodle", "Big Wheeze")
TOTALS = (4200, 3650, 950, 5150, 0, 7300)
WIDEST = "W" * 14
AWKWARD = (WIDEST, "Émilie Ångströ", "<b>=1+1", "🎲 骰子", "Жук Łukasz", "Quiggly Jiggly")
LONG_NOTICE = "Every die scores, so hold them all and throw again"

WAITING = ("", "Throw", "")
REAL_DICE = ("Held 1", "Held 5", "Zonk")
THROWN = ("Other", "Throw 2", "Bank")
LIST = ("Next", "Choose", "Back")
YES_NO = ("", "Yes", "No")
JOINING = ("Name", "Join", "Start")
GROUPING = ("Apart", "Together", "Back")
PAGES = ("Next", "", "Back")
HIT = ("Quiet", "Taken", "Pass")
LONG_PRESSES = {"legend": ("Long tap:", "Call", "Menu"), "barred": (True, True, True)}
LEADER = Standing("Big Wheeze", 7300, place=1)
SLAP = "Zonk? Slap all three"
OVER = ("Next", "Rematch", "Lobby")


def dice(held="", chosen="", loose="", unthrown=0):
    lying = ((held, Lie.HELD), (chosen, Lie.CHOSEN), (loose, Lie.LOOSE), ("1" * unthrown, Lie.UNTHROWN))
    return tuple(Die(int(face), lie) for faces, lie in lying for face in faces)


def board(players, note="", owed=(), out=(), names=NAMES, totals=TOTALS, goal=None, page=0):
    owed, totals = dict(owed), totals[:players]
    standings = (
        Standing(names[at], total, at == 1, owed.get(at, 0), at in out, 1 + sum(t > total for t in totals))
        for at, total in enumerate(totals)
    )
    return Scoreboard(tuple(standings), note, goal or f"{10_000 - totals[1]:,} to go", page)


def own(name, total, place, awaited, stake, below):
    rank = f"{('1st', '2nd', '3rd')[place - 1]} of 6"
    return OwnScore(Standing(name, total, place=place), rank, awaited, stake, below)


def lobby(names, newest, hint="Long BANK: rules, dice"):
    return Lobby((*names, *[None] * (6 - len(names))), newest, "six-dice, box dice", hint)


def opening(names, results):
    contenders = zip(names, results, strict=False)
    return OpeningView("Best throw starts", tuple(Contender(*each, not each[1]) for each in contenders))


TABLE_LIST = (
    Entry("Undo"),
    Entry("Scoresheet"),
    Entry("Correct a score"),
    Entry("Sit out"),
    Entry("Dice", "box"),
    Entry("Sound", "reminders"),
    Entry("New game"),
    Entry("Power off"),
)
DICE_LIST = (
    Entry("", "1,500", (1, 2, 3, 4, 5, 6)),
    Entry("", "1,000", (1, 1, 1)),
    Entry("", "200", (2, 2, 2)),
    Entry("", "300", (3, 3, 3)),
)
SHEET = (("550*", "Zonk"), ("1,200*", "800*"), ("Zonk", "Spaz"), ("4,200***", "=3,000"), ("4,650", "3,650"))
SEEN = ((True,) * 3, (True,) * 3, (True, True, False), *[(False,) * 3] * 3)
FIVE_DIGITS = (10250, 12950, 88888, 10000, 13050, 99950)
BIG_TURN = TurnView(WIDEST, 88888, 12950, dice("11", "555", "6"), ("LIMBO", "Bank to lead"), SLAP)

_PLUGGED = [make.device(number, "") for number, make in enumerate((BUZZ, GAMEPAD, KEYBOARD))]
CONTROLLER_CARDS = [
    card
    for each in Seating((1, 2, 3, 4), {}, ()).with_devices(_PLUGGED).present.values()
    for card in cards(each)
]

TUMBLING = TurnView("Moth", 3650, 150, (*dice("15"), *(Die(frame, Lie.TUMBLING) for frame in range(4))))

TYPICAL = {
    "splash": Screen(Splash()),
    "lobby-empty": Screen(lobby((), None, "Press ROLL to join"), ("", "Join", "")),
    "lobby": Screen(lobby(("Sir Cough", None, "Moth", "Biscuit"), 3), JOINING),
    "lobby-full": Screen(lobby(NAMES, 4), JOINING),
    "opening-roll": Screen(opening(NAMES, ("1,050", "200", "")), WAITING),
    "seat-plan": Screen(SeatPlan(tuple(enumerate(NAMES[:4], start=1))), ("", "Move", "Stay")),
    "scoreboard-two": Screen(board(2), WAITING),
    "scoreboard-three": Screen(board(3, totals=(10200, 8650, 950), goal="Beat 10,200"), WAITING),
    "scoreboard": Screen(board(4, owed={0: 2}), WAITING),
    "scoreboard-rounds": Screen(board(3, goal="Round 3 of 10"), WAITING),
    "scoreboard-five": Screen(board(5, out={2}, page=1), REAL_DICE),
    "scoreboard-six": Screen(board(6, owed={3: 3}, out={4}), REAL_DICE),
    "scoreboard-leading": Screen(board(6, totals=(4200, 8650, *TOTALS[2:]))),
    "scoreboard-note": Screen(board(4, "Biscuit loses a go"), WAITING),
    "scoreboard-hint": Screen(replace(board(4), hint="Triples: long HOLD"), REAL_DICE),
    "scoreboard-dice": Screen(
        replace(board(4, goal="+150 at risk"), dice=dice("", "15", "2346")), **LONG_PRESSES
    ),
    "own-score": Screen(own("Lady Fog", 5150, 2, "Sir Cough", "is up", LEADER), **LONG_PRESSES),
    "own-score-dice": Screen(
        own("Lady Fog", 5150, 2, "Sir Cough", "+1,150", dice("15", "111", "4")), **LONG_PRESSES
    ),
    "own-score-zonk": Screen(
        replace(own("Lady Fog", 5150, 2, "Moth", "ZONK", dice(loose="2346")), awaited=False), WAITING
    ),
    "own-score-bank": Screen(own("Lady Fog", 5150, 2, "Moth", "+600", "banked, owes 2 hits"), **LONG_PRESSES),
    "own-score-leading": Screen(
        own("Big Wheeze", 7300, 1, "Moth", "is up", "You need 2,700 more"), **LONG_PRESSES
    ),
    "own-score-owing": Screen(
        own("Sleepy Biscuit", 4200, 3, "Moth", "1 hit", "You owe 3 hits"), ("", "Taken", "Pass")
    ),
    "reminder": Screen(Reminder("Moth", False), WAITING),
    "reminder-unbanked": Screen(Reminder("Moth", False, "has not banked"), GROUPING),
    "reminder-inverted": Screen(Reminder("Sir Cough", True)),
    "turn-first-throw": Screen(TurnView("Moth", 3650, 150, dice("", "15", "2346")), THROWN),
    "turn": Screen(TurnView("Sir Cough", 4200, 1150, dice("15", "111", "4")), THROWN),
    "turn-key-down": Screen(
        TurnView("Sir Cough", 4200, 1150, dice("15", "111", "4")), THROWN, pressed=(True, False, False)
    ),
    "turn-tumbling": Screen(
        TUMBLING,
        ("Other", "Throw 4", "Bank"),
    ),
    "turn-roll-held": Screen(TUMBLING, countdown=Countdown("Let go to throw", "Call", 65)),
    "turn-pattern": Screen(
        TurnView("Biscuit", 950, 1500, dice("", "00000", unthrown=1), ("Full house",), SLAP),
        ("Held 1", "Held 5", "Bank"),
    ),
    "turn-tip": Screen(
        TurnView("Sleepy Biscuit", 950, 100, dice("", "1", unthrown=5), hint=SLAP),
        ("Held 1", "Held 5", "Bank"),
        tip="Tap each 1 and 5 you keep",
    ),
    "turn-real-dice": Screen(
        TurnView("Biscuit", 950, 250, dice("115", unthrown=3), hint=SLAP),
        ("Held 1", "Held 5", "Bank"),
    ),
    "turn-coached": Screen(
        TurnView(
            "Moth",
            3650,
            150,
            dice("", "15", "2346"),
            coaching=Coaching("Tap HOLD until", (1,), "ROLL", "Zonk risk 16%"),
        ),
        THROWN,
    ),
    "turn-coached-roll": Screen(
        TurnView(
            "Moth", 3650, 100, dice("", "1", "23456"), coaching=Coaching("Coach: ROLL", risk="Zonk risk 8%")
        ),
        THROWN,
    ),
    "turn-coached-bank": Screen(
        TurnView(
            "Sir Cough",
            9200,
            1150,
            dice("", "11155", "4"),
            ("Bank to lead",),
            coaching=Coaching("Coach: BANK", risk="Zonk risk 67%"),
        ),
        ("Other", "Throw 1", "Bank"),
    ),
    "two-throws": Screen(
        Throw("Moth", (1, 1, 1, 2, 3, 5), "Count the 1st throw?", later=(2, 2, 3, 3, 4, 6)),
        ("Fix", "Yes", "No"),
    ),
    "tray-set-up": Screen(Question("Set up the tray", "Lay six dice touching in a straight line, 1 to 6.")),
    "turn-of-the-box": Screen(
        TurnView("Reckless Bot", 2100, 450, dice("15", "333", "4"), hint="Keeps these, and throws 1"),
        ("", "Hurry", ""),
    ),
    "turn-last-round": Screen(
        TurnView("Moth", 8650, 1500, dice("", "123456"), ("LIMBO", "Bank to lead")), THROWN
    ),
    "turn-five-dice": Screen(
        TurnView("Noodle", 9300, 350, dice("", "3335", "2"), ("350 for 10,000",)), THROWN
    ),
    "turn-refused": Screen(TurnView("Noodle", 0, 300, dice("11", "55", "36")), THROWN, "200 more to get in"),
    "turn-cannot-bank": Screen(
        TurnView("Noodle", 0, 350, dice("151", "1", unthrown=2), hint=SLAP, at_most=1050),
        ("Held 1", "Held 5", "Need 500"),
        barred=(False, False, True),
    ),
    "turn-instant-win": Screen(
        TurnView("Moth", 100, 3000, dice("", "444444"), ("Six alike wins!",)), ("", "Win", "Win")
    ),
    "turn-may-have-won": Screen(
        TurnView("Moth", 100, 600, dice("11111", "1"), ("LIMBO", "One throw? BANK wins"), SLAP, 2100),
        ("Held 1", "Held 5", "Win?"),
    ),
    "turn-dead-end": Screen(
        TurnView("Moth", 9800, 150, dice("", "5", "2346"), ("Dead end!", "Bank loses it")),
        ("", "Throw 4", "Give up"),
    ),
    "may-have-won": Screen(Moment("Six 1s", "WIN?", "One throw? Press BANK")),
    "one-throw-wins": Screen(OneThrow("Moth", (1,) * 6, "From one throw?", "600+", "WIN"), GROUPING),
    "one-throw": Screen(OneThrow("Moth", (1, 1, 1), "From one throw?", "400", "1,100", "need 500"), GROUPING),
    "one-throw-six": Screen(
        OneThrow("Moth", (1, 1, 1, 5, 5, 5), "Another in one go?", "800+", "12,500", when="before limbo"),
        GROUPING,
    ),
    "one-more-question": Screen(Moment("Moth said", "TOGETHER", "One more question")),
    "missed-tap": Screen(
        Question("Bank 250?", "A tap was not counted. Are these all your dice?", dice("11", "5", unthrown=3)),
        YES_NO,
    ),
    "forgot-to-bank": Screen(
        Throw("Biscuit's throw?", (1, 3, 3, 4, 5, 6), "Bank 600 for Moth first?"), ("Fix", "Yes", "No")
    ),
    "which-hold": Screen(
        Listing(
            "Held one of these?", (Entry("", "200", (1, 5, 5)), DICE_LIST[2]), -1, "3 dice thrown, so not 400"
        ),
        ("Fix", "Yes", "No"),
    ),
    "zonk-tip": Screen(ZonkView("Biscuit", (2, 3, 3, 4, 6, 6), 1050), tip="Nothing scored: turn lost"),
    "lesson": Screen(
        Lesson("Zonk", "If no die scores, your turn ends and its points are lost.", (), "4/9"), PAGES
    ),
    "lesson-scores": Screen(Lesson("What scores", "", DICE_LIST[:3], "2/9"), PAGES),
    "reading": Screen(Throw("Lady Fog", (1, 3, 3, 4, 5, 6), "Use these dice?"), ("Fix", "Yes", "No")),
    "reading-corrected": Screen(
        Throw("Lady Fog", (1, 3, 6, 0), "Set each die", 2), ("Change", "Next", "Cancel")
    ),
    "hit": Screen(HitOwed("Sir Cough", 1250, 1, "hit", "for reaching 1,000", banked=450), HIT),
    "hit-first": Screen(
        HitOwed("Moth", 600, 1, "hit", "for getting in", banked=600), HIT, tip="Take it, or pass for free"
    ),
    "hit-shared": Screen(HitOwed("Biscuit", 950, 2, "hits", "for Lady Fog's halfway"), HIT),
    "hits": Screen(HitOwed("Moth", 4200, 4, "hits", "for getting in, 1,000, magic 4,200", 2, 4200), HIT),
    "zonk": Screen(ZonkView("Biscuit", (2, 3, 3, 4, 6, 6), 1050)),
    "zonk-real-dice": Screen(ZonkView("Biscuit", (), 0)),
    "limbo": Screen(Moment("1,500 at risk", "LIMBO", "Throw all 6 again")),
    "bank": Screen(BankView(TurnView("Moth", 4250, 600, dice("1", "555", "23")), 2)),
    "bank-real-dice": Screen(
        BankView(TurnView("Moth", 4250, 600, dice("1", "555")), 2), tip="Meant Zonk? Long ROLL"
    ),
    "magic-number": Screen(Moment("Magic number", "4,200")),
    "last-round": Screen(Moment("Last round! Beat", "10,200", "Moth")),
    "undo": Screen(Moment("Moth", "UNDO", "banked 1,050")),
    "winner-at-once": Screen(Winner("Moth", "six alike"), OVER),
    "winner": Screen(Winner("Moth", "10,450"), OVER),
    "table-list": Screen(Listing("Table", TABLE_LIST, 0, "Moth banked 1,050"), LIST),
    "table-list-scrolled": Screen(Listing("Table", TABLE_LIST, 5), LIST),
    "dice-list": Screen(Listing("Dice I held", DICE_LIST, 1), LIST),
    "call-who": Screen(
        Listing("Spaz: who?", (Entry("Moth", "banked"), Entry("Biscuit", "is up")), 0, "Takes back the 600"),
        LIST,
    ),
    "call-withdraw": Screen(
        Listing(
            "Take back a call",
            (Entry("Real name"), Entry("Cheating"), Entry("Withdraw a foul")),
            2,
            "They keep their turn",
        ),
        LIST,
    ),
    "phone-asks": Screen(
        Listing("Table", (TABLE_LIST[0], Entry("A phone asks"), *TABLE_LIST[1:7]), 1, "Delete rules?"), LIST
    ),
    "coming-back": Screen(board(3), notice="ROLL joins as Sleepy Biscuit. Coming back? HOLD"),
    "needs-an-answer": Screen(
        OneThrow("Moth", (1, 1, 1), "From one throw?", "400", "1,100"),
        GROUPING,
        "Tap ignored. Your bank needs an answer",
    ),
    "question": Screen(Question("Power off?", "The game is kept."), YES_NO),
    "digits": Screen(Digits("Moth", 3650, "03750", 2), ("Change", "Next", "Cancel")),
    "scoresheet": Screen(SheetPage(NAMES[:2], SHEET, "2/7"), ("Next", "", "Back")),
    "spelling": Screen(Spelling("Your name", "Mo", GROUPS, 3), ("Next", "Choose", "Rub out")),
    "spelling-letters": Screen(Spelling("Your name", "Mo", tuple("QRSTU"), 3), ("Next", "Choose", "Back")),
    "house-page": Screen(
        Address("http://192.168.100.200:8420/house#0123456789abcdef", "House page"), ("", "", "Back")
    ),
    "join-wifi": Screen(JoinWifi("Zonk-4071", "hn7kq2xdb9"), ("Next", "", "Back")),
    "address": Screen(Address("http://192.168.1.23:8420/"), ("", "", "Back")),
    "address-code": Screen(
        Address("http://192.168.1.23:8420/?code=B7KQ2XDF", code="B7KQ2XDF"), ("", "", "Back")
    ),
    "unsaved": Screen(TurnView("Sir Cough", 4200, 1150, dice("15", "111", "4")), THROWN, unsaved=True),
    "trouble": Screen(Trouble("Not saving", "You can play on. Cause: database or disk is full")),
    **{f"controller-{number}": Screen(card) for number, card in enumerate(CONTROLLER_CARDS, start=1)},
    "controller-teaching": Screen(
        Moment("Set seat 2's", "HOLD", "No more seats? Press a ROLL"), ("", "Done", "Cancel")
    ),
    "controller-login": Screen(WAY_BACK),
    "button-test": Screen(ButtonTest("Seat 3 ROLL", SEEN, "Long BANK ends the test")),
    "panel-border": Screen(PanelTest(Pattern.BORDER)),
    "panel-chequers": Screen(PanelTest(Pattern.CHEQUERS)),
    "panel-all-on": Screen(PanelTest(Pattern.ALL_ON)),
}

WORST = {
    "lobby-long-names": Screen(lobby(AWKWARD, 1), ("W" * 8, "m" * 8, "Quiggly?")),
    "lobby-one": Screen(lobby(("Émilie Ångströ",), 1, "Waiting for one more"), JOINING),
    "opening-roll-six": Screen(opening(AWKWARD, ("1,500", "2,000", "0", "", "", "")), WAITING),
    "seat-plan-six": Screen(SeatPlan(tuple(enumerate(AWKWARD, start=1))), ("", "Move", "Stay")),
    "scoreboard-two-long": Screen(board(2, "", {1: 5}, (), AWKWARD, FIVE_DIGITS, "100 to win"), REAL_DICE),
    "scoreboard-two-longish": Screen(
        board(2, names=("Captain Noodle", "Cosmic Crumpet"), totals=(9250, 9650), goal="350 for 10,000"),
        WAITING,
    ),
    "scoreboard-three-accents": Screen(board(3, names=("Zoë", "Émile", "Žofka")), REAL_DICE),
    "scoreboard-crowded": Screen(
        board(6, "", {0: 12, 1: 3, 2: 7, 5: 2}, {4, 5}, AWKWARD, FIVE_DIGITS, "Beat 99,950"), REAL_DICE
    ),
    "scoreboard-six-digits": Screen(
        board(6, "", {0: 2}, (), AWKWARD, (123450,) * 6, "Bank to win!"), unsaved=True
    ),
    "scoreboard-long-notice": Screen(board(6), WAITING, LONG_NOTICE),
    "reminder-widest": Screen(Reminder(WIDEST, True), WAITING, unsaved=True),
    "reminder-accents": Screen(Reminder("Émilie Ångströ", False)),
    "turn-crowded": Screen(BIG_TURN, THROWN),
    "turn-long-notice": Screen(BIG_TURN, THROWN, LONG_NOTICE, unsaved=True),
    "turn-six-digits": Screen(
        TurnView("🎲 骰子", 123450, 100050, dice(unthrown=6), ("3,050 for over 13,000",))
    ),
    "reading-crowded": Screen(Throw(WIDEST, (6,) * 6, "Read 6 dice, not 5", 5), LIST, LONG_NOTICE, True),
    "hits-crowded": Screen(
        HitOwed(WIDEST, 88888, 12, "mouthfuls", "for getting in, 4,000, 5,000, magic 5,150, halfway", 5), HIT
    ),
    "zonk-crowded": Screen(ZonkView(WIDEST, (2, 2, 3, 4, 6, 6), 12950), WAITING, unsaved=True),
    "moment-long": Screen(Moment(WIDEST, "REAL NAME", "Quiggly Jiggly loses their next turn"), WAITING),
    "foul-longest": Screen(Moment("Moth", "TALKING WHILE I ROLL", "Turn lost")),
    "winner-widest": Screen(Winner(WIDEST, "123,450"), OVER, unsaved=True),
    "winner-two-words": Screen(Winner("Big Wheeze", "13,050"), OVER),
    "list-of-names": Screen(Listing("Who did it?", tuple(Entry(n, "88,888") for n in AWKWARD), 1), LIST),
    "question-long": Screen(
        Question(f"{WIDEST}, join this game?", "You start at 0, and your turn comes after Émilie Ångströ."),
        YES_NO,
    ),
    "digits-six": Screen(Digits(WIDEST, 123450, "123450", 5), ("Change", "Confirm", "Cancel"), unsaved=True),
    "scoresheet-crowded": Screen(
        SheetPage(AWKWARD[:2], (("10,250*****", "12,950***"), ("Real name", "=88,888"), *SHEET[:3]), "12/12"),
        ("Next", "", "Back"),
    ),
    "spelling-longest": Screen(
        Spelling("New name", WIDEST, GROUPS, 7), ("Next", "Done", "Rub out"), unsaved=True
    ),
    "zonk-longest-word": Screen(ZonkView(WIDEST, (2, 3, 4, 6, 6, 2), 12950, "w" * 10)),
    "address-code-longest": Screen(
        Address("http://192.168.100.200:8420/?code=WM7KQ2XW", code="WM7KQ2XW"), ("", "", "Back")
    ),
    "join-wifi-unsaved": Screen(JoinWifi("Zonk-4071", "hn4hn4hn4x"), ("Next", "", "Back"), unsaved=True),
    "address-longest": Screen(Address("http://192.168.100.200:8420/"), ("", "", "Back"), unsaved=True),
    "trouble-overflowing": Screen(
        Trouble("Bad settings", "/etc/zonk/settings.toml: " + "expected a whole number for `pin`, " * 8)
    ),
}

SCREENS = TYPICAL | WORST
