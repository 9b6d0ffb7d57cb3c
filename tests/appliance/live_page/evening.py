"""A game with every moment in it. `python -m tests.appliance.live_page.evening FOLDER` draws them."""

import shutil
import tempfile
import time
from pathlib import Path

import click
import httpx
from playwright.sync_api import sync_playwright

from tests.appliance.sheets.evenings import LONG_NAMES
from tests.appliance.web.serving import Phone, ServingBox
from tests.flows.players import Players
from tests.flows.seat import BANK, ROLL

SCREENS = {"1080p": (1920, 1080), "720p": (1280, 720), "phone": (320, 640)}
TABLES = {"two": ("Moth", "Biscuit"), "four": ("Moth", "Biscuit", "Sir Cough", "Zoë"), "six": LONG_NAMES}
NOTHING = [2, 2, 3, 3, 4, 6]
# So that a slow machine cannot miss one.
BANNERS_STAY = """
    const later = setTimeout;
    window.setTimeout = (then, ...rest) => {
        if (then.name !== "showBanners") return later(then, ...rest);
        window.nextBanner = () => ((window.nextBanner = () => {}), then(rest[1]));
    };
    window.nextBanner = () => {};
"""
SHOWS = """(parts) => Object.entries(parts).every(([name, html]) => {
    const model = Object.assign(document.createElement(part(name).tagName), { innerHTML: html });
    return model.textContent === part(name).textContent;
})"""
FREEZE = "document.getAnimations().forEach((each) => (each.pause(), (each.currentTime = 2000)))"


def evening(box, names):
    """Yields the name of each moment, once it has happened."""
    yield "empty lobby"
    seats = box.join(*range(1, len(names) + 1))
    with Phone(box.scan()) as phone:
        for seat, name in zip(seats, names, strict=True):
            phone.change("name-seat", seat=seat.number, name=name).raise_for_status()
    yield "lobby"
    first, second, *others = box.start(seats)
    yield "first turn"
    players = Players(box)
    while len(first.player.turns) < 6 or box.game.up or box.game.owing:
        players.move()

    def turn(seat, throw, *presses):
        box.next_throws(throw)
        seat.tap(ROLL, *presses)

    def pass_the_hits():
        while box.game.owing:
            box.seat(box.table.playing.seats[box.game.owing[0]]).tap(BANK)

    def lose_turns(seats):
        for seat in seats:
            turn(seat, NOTHING)
            pass_the_hits()

    box.set_total(first, 2_100)
    yield "correction"
    turn(first, [1, 1, 1, 5, 5, 5])
    yield "limbo"
    turn(first, [5, 5, 5, 1, 2, 3])
    yield "throw"
    first.tap(BANK)
    yield "magic number"
    pass_the_hits()
    turn(second, [1, 5, 2, 3, 4, 4])
    turn(second, NOTHING[2:])
    yield "zonk"
    second.undo()
    yield "undo"
    second.call("Spaz", second.name)
    yield "foul"
    lose_turns(others)
    turn(first, [5, 5, 5, 1, 2, 3], BANK)
    yield "bank"
    pass_the_hits()
    turn(second, [1, 1, 1, 5, 2, 3], BANK)
    pass_the_hits()
    lose_turns(others)
    turn(first, [5, 5, 5, 1, 2, 3], BANK)
    yield "hits for everyone"
    pass_the_hits()
    box.set_total(second, 9_300)
    turn(second, [1, 1, 1, 5, 2, 3], BANK)
    yield "last round"
    pass_the_hits()
    lose_turns(others)
    turn(first, [1, 1, 1, 5, 2, 3])
    yield "chasing"
    first.tap(BANK)
    yield "last bank"
    yield "win"
    pass_the_hits()
    yield "final ranking"


def catch_up(page, url):
    deadline = time.monotonic() + 60
    while True:
        board = httpx.get(url.replace("/?", "/board?"), trust_env=False, timeout=30)
        if "Working out" not in board.text and page.evaluate(SHOWS, board.json()["parts"]):
            return
        assert time.monotonic() < deadline, "the page never caught up with the box"
        page.wait_for_timeout(100)


def each_moment(browser, box, names):
    """Yields its name, and a page of each size that has caught up with it."""
    url = box.scan("On your phone")
    pages = {name: browser.new_page(viewport={"width": w, "height": h}) for name, (w, h) in SCREENS.items()}
    for page in pages.values():
        page.add_init_script(BANNERS_STAY)
        page.goto(url if len(names) == len(LONG_NAMES) else f"{url}#1")  # with room, a phone follows seat 1
    for moment in evening(box, names):
        for page in pages.values():
            catch_up(page, url)
        yield moment, pages
        for page in pages.values():
            page.evaluate("nextBanner()")
    for page in pages.values():
        page.close()


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
def keep_pictures(folder, tables):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for table in tables or TABLES:
            with tempfile.TemporaryDirectory() as scratch:
                box = ServingBox(Path(scratch))
                try:
                    for number, (moment, pages) in enumerate(each_moment(browser, box, TABLES[table])):
                        for screen, page in pages.items():
                            page.evaluate(FREEZE)
                            page.screenshot(path=folder / table / screen / f"{number:02} {moment}.png")
                finally:
                    box.unplug()


if __name__ == "__main__":
    keep_pictures()
