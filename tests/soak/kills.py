"""A real `zonk run`, killed again and again in the middle of an evening.

Each life is rehearsed first, on a copy of the journal and with the same dice. So every picture that the
process shows is known to stand for a certain state, which its journal must have reached.
"""

import shutil
import signal
import threading
import time
from collections import Counter
from random import Random

from appliance.display import draw
from appliance.table.controls import DiceSource
from tests.bench.analyser import AnalysedPanel
from tests.bench.process import start_box
from tests.bench.recording import RecordingBox
from tests.flows.box import BEAT, ROLL, Box
from tests.flows.players import Players
from tests.soak.houses import RULES, furnish
from tests.soak.witness import stored
from tests.stand_ins.pi import StandInPi


def kill_repeatedly(folder, seed, number, kills, env):
    """Counts what happened, or raises at the first thing that is wrong."""
    random, tally = Random(f"kills {seed} {number}"), Counter()
    home = folder / "home"
    home.mkdir()
    dice = (DiceSource.BOX, DiceSource.REAL)[number % 2]
    settings = furnish(home, RULES[number % len(RULES)], dice)
    for life in range(kills):
        if life % 3 == 0:  # the other lives start from the files just as the kill left them
            _play_on(Box(home, settings, random.getrandbits(32)), random, random.randint(1, 80))
        rehearsal = RecordingBox(_copy(home), settings, random.getrandbits(32))
        _play_on(rehearsal, random, random.randint(2, 3))
        tally.update(_live_and_die(home, rehearsal.recording, random, env))
    return tally


def _play_on(box, random, moves):
    players = Players(box, random.getrandbits(32))
    box.wait(BEAT)
    for _ in range(moves):
        table = box.table
        if table.in_game and table.game.over and not table.game.owing:
            box.seat(1).tap(ROLL)
        else:
            players.move()
        box.settle()  # so that no press races the end of a moment, which a busy machine could turn round
    box.unplug()


def _live_and_die(home, recording, random, env):
    cues = recording.cues
    (moment,) = random.choices(
        ("while starting", "at any time", "just after a press", "at the first byte"), (2, 2, 4, 2)
    )
    with StandInPi(panel=AnalysedPanel()) as pi:
        process = start_box(pi, home, env, recording.seed)
        if moment == "while starting":
            time.sleep(random.uniform(0, 0.4))
            process.kill()
            seen = fatal = 0
        else:
            pressed = [place for place, cue in enumerate(cues) if cue.edge and cue.screen]
            fatal = random.choice(pressed[1:] or pressed)
            seen = _play_until(pi, recording, fatal, random)
            _kill_after(cues[fatal].edge, pi, process, moment, random)
        _, complaints = process.communicate()
        assert process.returncode == -signal.SIGKILL, f"it died by itself: {complaints}"
        assert "Traceback" not in complaints, complaints
        # Even one changed pixel, of a picture that was never finished, counts as having shown the press.
        if fatal and pi.panel.picture().tobytes() != draw(cues[seen].screen).tobytes():
            seen = fatal
    match, memory = stored(_copy(home) / "data")  # a copy, to leave the recovery to the next life
    allowed = [(cue.match, cue.memory) for cue in cues[seen : fatal + 1]]
    assert (match, memory) in allowed, f"killed {moment}, the journal is not what the panel had shown"
    outcome = (
        "shown" if seen == fatal else "stored, not shown" if (match, memory) != allowed[0] else "neither"
    )
    return ["kills", f"kills {moment}", *([f"last presses {outcome}"] if fatal else [])]


def _play_until(pi, recording, fatal, random):
    """Plays all that comes before the fatal cue, and gives the place of the last screen seen."""
    pi.panel.shown_at(recording.cues[0].screen)
    seen = 0
    for place, cue in enumerate(recording.in_real_time(), start=1):
        if place == fatal:
            break
        if cue.screen and random.random() < 0.1:
            pi.panel.fail_after(random.randrange(100))
        if cue.edge:
            pi.press(cue.edge.seat, cue.edge.button, cue.edge.down)
        if cue.screen:
            pi.panel.shown_at(cue.screen)
            seen = place
    return seen


def _kill_after(edge, pi, process, moment, random):
    written = threading.Event()
    pi.panel.on_change = written.set
    pi.press(edge.seat, edge.button, edge.down)
    match moment:
        case "at the first byte":
            assert written.wait(30), "a press was never answered"
        case "just after a press":
            time.sleep(random.expovariate(1 / 0.003))
        case _:
            time.sleep(random.uniform(0, 0.5))
    process.kill()


def _copy(home):
    copy = home.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    return shutil.copytree(home, copy)
