"""Games for the scoresheet's tests: played from transcripts, and stored as the box stores them."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from appliance.journal.journal import Journal
from appliance.table.model.match import Kickoff, Played, Undone, match_from
from appliance.table.model.memory import Choices, Memory, Phase
from appliance.table.model.seats import DiceSource, SoundLevel
from rules.actions import Join
from rules.history import History
from rules.transcript import replay_file

GAMES = Path(__file__).parents[2] / "rules" / "games"
CHOICES = Choices("five-dice", DiceSource.REAL, SoundLevel.OFF)
DEFAULTS = Choices("six-dice", DiceSource.BOX, SoundLevel.ON)
LONG_NAMES = (
    "Sir Coughalots",
    "Mothmothmothmo",
    "Duchess Wheeze",
    "WWWWWWWWWWWWWW",
    "Captain Crumbs",
    "Zoë the Unwise",
)
AWKWARD_NAMES = ("<b>=1+1", "[red]x", "=1+1", ":smile:", '"><i a=', "@x,[/]")

# A latecomer, an absentee, a foul, a correction, an undo, and a house that drinks tea.
EVENTFUL = """
rules six-dice
set name = "tea-time"
set hits.name = "sip"
player Sir Cough
player Moth
player Biscuit
scorer 3
hold 1 1 1 5
bank
hit 1
pass 1
zonk
foul 3 spaz
sit-out 2
player Latecomer
follow 4 1
zonk
hold 5 5 5 1
bank
hit 4
correct 1 3000
zonk
undo
foul 3 space
rejoin 2
hold 2 2 2 1
bank
zonk
zonk
sit-out 3
hold 4 4 4 1
"""


def played(transcript):
    with TemporaryDirectory() as folder:
        path = Path(folder, "game.zonk")
        path.write_text(transcript, encoding="utf-8")
        return replay_file(path)


def whole_game(name="six-dice-real-dice", names=()):
    transcript = (GAMES / f"{name}.zonk").read_text()
    for number, nickname in enumerate(names, start=1):
        transcript = transcript.replace(f"player P{number}\n", f"player {nickname}\n")
    return played(transcript)


def six_players(names):
    """Everyone has a total of five figures, with asterisks."""
    lines = ["set ending.target = 20000", *(f"player {name}" for name in names)]
    for number in range(1, 7):
        lines += [f"correct {number} {10_950 + number * 1000}", "hold 1 1 1 5", "bank"]
        lines += [f"pass {number}"] * 2 + [f"pass {other}" for other in range(1, 7) if number == 1]
    return played("\n".join([*lines, "foul 1 space", "zonk", "hold 1 1 1"]))


def after_steps(history, steps):
    return History(history.games[: steps + 1], history.steps[:steps])


def as_match(history):
    start = history.games[0]
    names = tuple(player.name for player in start.players)
    seats = iter(range(1, 7))
    kickoff = Kickoff(start.rules, names, tuple(next(seats) for _ in names), start.scorer)
    log = [
        Played(step.actions, step.events, next(seats) if isinstance(step.actions[0], Join) else None)
        for step in history.steps
    ]
    return match_from(kickoff, [*log[:1], Undone()] * history.undos + log)


def play_into(journal, *histories):
    for history in histories:
        match = as_match(history)
        names = dict(zip(match.seats, (player.name for player in match.game.players), strict=True))
        journal.note(match)
        journal.commit(Memory(CHOICES, DEFAULTS, Phase.GAME, names, frozenset(names)))


def store(folder, *histories):
    with closing(Journal(folder)) as journal:
        play_into(journal, *histories)
