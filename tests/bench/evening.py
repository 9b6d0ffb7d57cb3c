"""An evening on the real process at a tenth of its speed, with the coach, a computer, a TV and two phones."""

import shutil
import time
from collections import defaultdict
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import expect, sync_playwright

from appliance.config.settings import Settings
from appliance.table.model.memory import Phase
from rules.actions import Bank, Hold
from rules.referee import judge
from rules.refusals import Refusal
from rules.scoring import legal_holds
from rules.strategy.advice import Character, play_of
from rules.strategy.adviser import Adviser
from tests.appliance.web.serving import read_qr_code
from tests.bench.analyser import analysed_wire
from tests.bench.figures import Figure, new_folder
from tests.bench.pages import free_port, store_games
from tests.bench.process import children, compiled_in, megabytes, start_box
from tests.bench.recording import RecordingBox
from tests.bench.throttle import throttled
from tests.flows.seat import BANK, ROLL
from tests.soak.witness import stored
from tests.stand_ins.pi import StandInPi

PEOPLE, GAMES = (1, 2), 2
# When the stage changed, how long the chances were being worked out, and whether the box was ever lost.
WATCH_THE_TV = """() => {
    window.log = { changes: [], working: [], lost: 0 };
    let since = 0;
    const note = () => log.changes.push(Date.now() / 1000);
    new MutationObserver(note).observe(part("stage"), { childList: true });
    new MutationObserver(() => {
        log.lost += !part("lost").hidden;
        const isWorking = document.querySelector(".working");
        if (since && !isWorking) log.working.push((Date.now() - since) / 1000);
        since = isWorking ? since || Date.now() : 0;
    }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["hidden"] });
}"""


def measure(scratch):
    folder, env = new_folder(scratch), compiled_in(scratch)
    store_games(folder, 1)
    settings = f'coach = true\n[live]\nhost = "127.0.0.1"\nport = {free_port()}'
    twin = RecordingBox(shutil.copytree(folder, new_folder(scratch), dirs_exist_ok=True), settings, seed=1)
    (folder / "settings.toml").write_text(settings, encoding="utf-8")
    with StandInPi(wire=analysed_wire(Settings())) as pi, sync_playwright() as playwright:
        modules = "appliance.runtime.page_server, appliance.runtime.assembly, appliance.commands.run"
        pi.python(
            "-c", f"import {modules}, uvicorn.loops.auto, rich.console, luma.oled.device", env=env
        ).wait()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        evening, process = Evening(pi, folder, twin, browser), start_box(pi, folder, env, seed=1)
        with throttled(process.pid) as share_of_a_processor:
            evening.play()
            share = share_of_a_processor()
        memory = sum(megabytes(pid, "VmHWM") for pid in (process.pid, *children(process.pid)))
        process.terminate()
        log = process.communicate()[1]
    twin.unplug()
    yield Figure("slow_share", "A slow evening: its share of a processor", share, most=0.11)
    yield Figure("slow_memory_mb", "Peak memory of the box, the solver and the pages", memory, "MB")
    for title, waits in evening.waits.items():
        detail = f"median {median(waits):.2f} s, of {len(waits)}" if len(waits) > 1 else ""
        key = "_".join(["slow", *title.lower().replace(",", "").replace("'", "").split()])
        yield Figure(key, f"{title}, longest", max(waits), "s", detail=detail)
    assert (log, process.returncode) == ("", 0), f"the box logged a fault: {log}"


class Evening:
    """Its players know the game from the box's journal, and find the rows of a list on a twin of the box."""

    def __init__(self, pi, folder, twin, browser):
        self.pi, self.folder, self.twin, self.browser = pi, folder, twin, browser
        self.waits = defaultdict(list)
        self._drawn_at = 0.0
        pi.panel.on_change = lambda: setattr(self, "_drawn_at", time.time())

    def play(self):
        with self._timing("Start to the lobby"):
            self.pi.panel.shown_at(self.twin.screen)
        self._as_on_the_twin(lambda: self.twin.join(*PEOPLE)[0].seat_the_box("best", 3))
        live = self._scan("On your phone")
        self.tv, self.follower, self.guest = (
            self.browser.new_page(viewport={"width": w, "height": h})
            for w, h in ((1280, 720), (360, 740), (360, 740))
        )
        for page in (self.tv, self.follower):
            with self._timing("Opening the live page"):
                page.goto(live)
                page.wait_for_selector(".stage")
            page.evaluate(WATCH_THE_TV)
        self.follower.get_by_label("Whom to follow").select_option("1")
        self._type_names(self._scan("House page"))
        for number in range(2, 2 + GAMES):
            self._tap(1, BANK if number == 2 else ROLL)
            self._play_a_game(number)
            self._view(0, "Viewing the game just finished")
        self._view(GAMES, "Viewing an earlier game of six for the first time")
        self._press("Box", "The doctor's findings", "#findings details")
        for page in (self.tv, self.follower):
            assert page.evaluate("log.lost") == 0, "a viewer lost touch with the box"
        self.waits["The chances after a turn"] = self.tv.evaluate("log.working")

    def _type_names(self, url):
        self.guest.set_default_timeout(300_000)
        with self._timing("Opening the house page"):
            self.guest.goto(url)
            self.guest.wait_for_selector("#seats input")
        for seat, name in zip(PEOPLE, ("Moth", "Nguyễn"), strict=True):
            self.guest.get_by_label(f"Name at seat {seat}").fill(name)
            with self._timing("A typed name, to the TV"):
                self.guest.keyboard.press("Enter")
                self.tv.get_by_text(name, exact=True).wait_for()

    def _play_a_game(self, number):
        match, memory = stored(self.folder / "data")
        while memory.phase is not Phase.GAME:
            if waiting := self.pi.lit().seats - memory.computers.keys():
                self._tap(min(waiting), ROLL)
            time.sleep(1)
            match, memory = stored(self.folder / "data")
        while match.unfinished:
            game = match.game
            if game.owing or not game.player.computer:
                self._move(match)
            if len(match.log) % 50 == 0:  # a guest, who keeps the key from lapsing
                self._press("Games", "A tab of the house page", f"#past h3:has-text('Game {number}')")
            time.sleep(0.6)
            match, _ = stored(self.folder / "data")
        expect(self.tv.locator("h1")).to_have_text(f"{match.game.players[match.game.winner].name} wins")
        _check_the_computer_was_advised(match)
        time.sleep(6)

    def _move(self, match):
        game = match.game
        holds = legal_holds(game.turn.throw, game.rules)[:1]
        at_risk = game.turn.points + sum(hold.points for hold in holds)
        banks = holds and at_risk >= 300 and not isinstance(judge(game, Hold(holds[0].dice), Bank()), Refusal)
        released = self._tap(match.seats[(game.owing or [game.up])[0]], BANK if banks else ROLL)
        if len(stored(self.folder / "data")[0].log) > len(match.log):  # or else it skipped a banner
            self.waits["Release until the glass is still"].append(self._drawn_at - released)
            shown = self.tv.wait_for_function(f"log.changes.find((at) => at > {released})").json_value()
            self.waits["Release to the TV"].append(shown - released)

    def _view(self, place, title):
        self._press("Games", "A tab of the house page", "#past article")
        with self._timing(title) as began:
            self.guest.get_by_role("button", name="View").nth(place).click()
            self.guest.wait_for_selector("#viewer[open] iframe, #working:not(:empty)")
            assert time.monotonic() - began < 1.5, "the page kept a guest waiting, and said nothing"
            self.guest.wait_for_selector("#viewer[open] iframe")
        self.guest.get_by_role("button", name="Back").click()

    def _press(self, tab, title, selector):
        with self._timing(title), self.guest.expect_response("**/house/state"):
            self.guest.get_by_role("button", name=tab, exact=True).click()
            self.guest.wait_for_selector(selector)
        assert self.guest.locator("#news:not(.good, :empty)").count() == 0

    def _scan(self, row):
        self._as_on_the_twin(lambda: self.twin.seat(1).table_list(row))
        with self._timing("A page's code, which first starts the pages"):
            while not (url := read_qr_code(self.pi.panel.picture())):
                time.sleep(0.1)
        self._as_on_the_twin(lambda: self.twin.seat(1).tap(BANK))
        return url

    def _as_on_the_twin(self, presses):
        cues = self.twin.recording.cues
        del cues[:]
        self.twin.note(None)
        presses()
        edges = [cue for cue in cues if cue.edge]
        for down, up in zip(edges[::2], edges[1::2], strict=True):
            released = self._tap(down.edge.seat, down.edge.button, max(0.08, (up.at - down.at) / 800))
            self.waits["A press in a list, to the glass"].append(max(0, self._drawn_at - released))
            time.sleep(0.4)

    def _tap(self, seat, button, seconds=0.08):
        """Gives the time of its release, once the glass has been drawn on and has then been still a while."""
        self.pi.press(seat, button, True)
        time.sleep(seconds)
        self.pi.press(seat, button, False)
        released = time.time()
        while time.time() < (self._drawn_at + 0.25 if self._drawn_at > released else released + 1.5):
            time.sleep(0.01)
        return released

    @contextmanager
    def _timing(self, title):
        began = time.monotonic()
        yield began
        self.waits[title].append(time.monotonic() - began)


def _check_the_computer_was_advised(match):
    """Had it given up on the solver, it would have made some other play."""
    adviser = Adviser(match.game.rules)
    for game, step in zip(match.history.games, match.history.steps, strict=False):
        if game.player.computer and game.turn.throw:
            play = play_of(Character.BEST, adviser.advise(game))
            assert (step.actions[0], Bank() in step.actions) == (Hold(play.hold), play.bank)
