"""The live page in Chromium, on an origin that is not secure."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from appliance import live_page
from appliance.table.phone.access import Access
from appliance.web.templates import THEME_CSS
from tests.appliance.live_page.evening import BANNERS_STAY, FREEZE, NOTHING, TABLES, catch_up, each_moment
from tests.appliance.sheets.evenings import AWKWARD_NAMES
from tests.appliance.web.serving import Phone, ServingBox
from tests.flows.seat import BANK, ROLL

PHONE = {"width": 360, "height": 740}
SIX_HUNDRED = [5, 5, 5, 1, 2, 3]
# A headless browser has no voices. This one speaks until the test calls `finish`.
VOICES = """
    window.said = [];
    window.chimes = 0;
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    const synthesis = {
        getVoices: () => %s,
        speak(words) { this.speaking = words; said.push(`${words.voice.name}: ${words.text}`); },
        cancel() { if (this.speaking) said.push("cut off"); this.speaking = null; },
    };
    window.finish = () => { const ended = synthesis.speaking; synthesis.speaking = null; ended?.onend(); };
    Object.defineProperty(window, "speechSynthesis", { value: synthesis });
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => (chimes += 0.25);
"""
REMOTE = '{ name: "cloud", lang: "en-GB", localService: false, default: true }'
LOCAL = '{ name: "here", lang: "en-US", localService: true }'
# Text that leaves its place or the screen, or is cut off.
FAULTS = """() => [...document.querySelectorAll("#board > :not(#story) *")]
    .filter((each) => each.checkVisibility() && [...each.childNodes].some((node) => node.data?.trim()))
    .filter((each) => {
        const place = each.getBoundingClientRect(), isTv = innerWidth > innerHeight;
        const frame = each.closest("#board > *").getBoundingClientRect();
        const mayEnd = getComputedStyle(each).textOverflow === "ellipsis" && !isTv;
        const spills = each.scrollWidth > each.clientWidth + 1 && each.clientWidth && !mayEnd;
        const isCut = isTv && place.bottom > frame.bottom + 4 && place.top < frame.bottom - innerHeight / 100;
        return spills || isCut || place.right > innerWidth || (isTv && place.bottom > innerHeight);
    })
    .map((each) => each.textContent)"""


@pytest.fixture
def watch(page, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "zonk")

    def watch(box, voices=(REMOTE, LOCAL)):
        page.set_viewport_size(PHONE)
        page.add_init_script(BANNERS_STAY + VOICES % f"[{', '.join(voices)}]")
        page.goto(box.url.replace("127.0.0.1", "zonk.local"))
        catch_up(page, f"{box.url}?")
        assert not page.evaluate("isSecureContext")

    return watch


def said(page, count):
    """Lets each sentence end, until so many have been begun."""
    page.wait_for_function(f"() => said.length >= {count} || finish()", polling=50)
    return page.evaluate("said")


@pytest.mark.slow
@pytest.mark.parametrize("table", ["two", "six"])
def test_every_moment_fits_each_screen_and_hides_no_total(browser, tmp_path, table):
    box, seen = ServingBox(tmp_path), set()
    try:
        for moment, pages in each_moment(browser, box, TABLES[table]):
            for screen, page in pages.items():
                page.evaluate(FREEZE)
                assert page.evaluate(FAULTS) == [], (moment, screen)
                assert not (key := box.table.get(Access).key) or key not in page.content()
                if page.locator(".banner:not(.win)").count():
                    banner, *truths = (
                        page.locator(each).bounding_box() for each in (".banner", "#stage", "#race")
                    )
                    assert not any(overlap(banner, each) for each in truths), (moment, screen)
                seen.add(page.evaluate("document.body.dataset.occasion"))
    finally:
        box.unplug()
    assert seen >= {"bank", "zonk", "foul", "limbo", "magic", "last_round", "mended"}


def overlap(one, other):
    return one["y"] < other["y"] + other["height"] - 1 and other["y"] < one["y"] + one["height"] - 1


def test_a_phone_follows_the_game_by_itself_and_asks_only_the_box(page, watched, watch):
    box, requests = watched('hits.name = "sip"'), []
    page.on("request", lambda request: requests.append(request))
    watch(box)
    stage = page.locator("#stage")
    expect(stage).to_contain_text("Press ROLL to join")
    ann, bob = box.start_game()
    box.next_throws(SIX_HUNDRED)
    ann.tap(ROLL)
    expect(stage).to_have_text(f"{ann.name} is up 600 at risk Bank to reach 600")
    ann.tap(BANK)
    expect(stage).to_contain_text(f"{ann.name} owes a sip for getting in")
    ann.tap(BANK)
    expect(page.locator(".lane").first).to_have_text(
        re.compile(rf"1\s+{ann.name}\s+600\s+9,400 to go\s+5\d%")
    )
    expect(page.locator(".lane.up")).to_contain_text(bob.name)
    expect(page.locator(".rounds td")).to_have_text(["+600", ""])
    expect(page.locator(".zonk-sheet tbody td").first).to_have_text("600*")
    assert {(each.method, urlsplit(each.url).hostname) for each in requests} == {("GET", "zonk.local")}


def test_a_moment_is_not_replayed_on_a_reconnect_and_does_not_survive_an_undo(page, watched, watch):
    watch(box := watched())
    ann, bob = box.start_game()
    box.next_throws(NOTHING, NOTHING)
    ann.tap(ROLL)
    expect(page.locator(".banner.zonk")).to_contain_text(f"{ann.name} Zonk Turn lost")
    page.reload()
    expect(page.locator("h1")).to_contain_text(bob.name)
    expect(page.locator(".banner")).to_have_count(0)

    bob.tap(ROLL)
    expect(page.locator(".banner.zonk")).to_be_visible()
    bob.undo()
    expect(page.locator(".banner")).to_contain_text("Taken back")

    page.route("**/board?*", lambda request: request.abort())
    bob.tap(ROLL)
    expect(page.locator("#lost")).to_be_visible()
    page.unroute("**/board?*")
    expect(page.locator("#lost")).to_be_hidden()
    expect(page.locator("h1")).to_contain_text(ann.name)
    expect(page.locator(".banner")).to_have_count(0)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_dice_land_and_lanes_slide_unless_motion_is_unwanted(page, watched, watch, motion, moves):
    page.emulate_media(reduced_motion=motion)
    ann, _ = (box := watched()).start_game()
    watch(box)
    page.evaluate("""() => {
        window.moved = new Set();
        addEventListener("animationstart", (event) => moved.add(event.animationName));
        Element.prototype.animate = () => moved.add("slide");
    }""")
    box.next_throws(SIX_HUNDRED)
    ann.tap(ROLL)
    expect(page.locator(".landing")).to_be_visible()
    page.wait_for_function("() => moved.has('land') || !document.getAnimations().length")
    ann.tap(BANK)
    expect(page.locator(".banner")).to_be_visible()
    assert page.evaluate("[moved.has('land'), moved.has('slide'), moved.size > 0]") == [moves] * 3


def test_the_caller_speaks_after_one_tap_in_a_local_voice_and_drops_what_is_stale(page, watched, watch):
    ann, bob = (box := watched()).start_game()
    watch(box)
    page.get_by_role("button", name="Turn caller on").click()
    box.next_throws(NOTHING, NOTHING)
    ann.tap(ROLL)
    assert said(page, 2) == ["here: Caller on", "here: Zonk"]
    bob.tap(ROLL)  # before the caller has got to his name
    expect(page.locator("h1")).to_contain_text(ann.name)
    assert said(page, 4)[2:] == ["here: Zonk", f"here: {ann.name}, you're up"]
    bob.undo()
    expect(page.locator("h1")).to_contain_text(bob.name)
    assert said(page, 6)[4:] == ["cut off", f"here: {bob.name}, you're up"]


def test_with_no_voice_of_its_own_a_device_chimes_for_a_turn_and_sends_no_name(page, watched, watch):
    ann, bob = (box := watched()).start_game()
    watch(box, voices=[REMOTE])
    page.get_by_role("button", name="Turn caller on").click()
    expect(page.locator("#caller")).to_have_text("Chime is on")
    box.next_throws(NOTHING, SIX_HUNDRED)
    ann.tap(ROLL)
    bob.tap(ROLL)
    expect(page.locator(".points")).to_contain_text("600")
    assert page.evaluate("[chimes, said]") == [2, []]


def test_a_phone_that_follows_a_seat_leads_with_it_and_speaks_only_for_it(page, watched, watch):
    ann, bob = (box := watched()).start_game()
    watch(box)
    page.get_by_label("Whom to follow").select_option(label=f"Follow {bob.name}")
    page.reload()
    page.get_by_role("button", name="Turn caller on").click()
    card = page.locator("#followed p:visible")
    expect(card).to_contain_text(f"{bob.name} 0")
    assert card.bounding_box()["y"] < page.locator("#stage").bounding_box()["y"]
    box.next_throws(NOTHING)
    ann.tap(ROLL)
    expect(card).to_contain_text("You're up")
    assert said(page, 2) == ["here: Caller on", f"here: {bob.name}, you're up"]


def test_markup_in_a_name_stays_text(page, watched, watch):
    seats = (box := watched()).join(*range(1, 7))
    with Phone(box.scan()) as phone:
        for seat, name in zip(seats, AWKWARD_NAMES, strict=True):
            phone.change("name-seat", seat=seat.number, name=name).raise_for_status()
    watch(box)
    expect(page.locator(".roster bdi")).to_have_text(list(AWKWARD_NAMES))
    box.start(seats)
    box.next_throws(NOTHING)
    seats[0].tap(ROLL)
    expect(page.locator(".banner")).to_contain_text(AWKWARD_NAMES[0])
    for names in (".name", ".rounds bdi", "thead th", "#followed bdi"):
        expect(page.locator(names)).to_have_text(list(AWKWARD_NAMES))
    assert page.locator("bdi *, option *, .banner .fit *").count() == 0


def test_the_page_says_when_the_box_is_gone_forgets_the_game_and_recovers(page, watched, watch):
    page.clock.install()
    ann, _ = (box := watched()).start_game()
    watch(box)
    box.unplug()
    expect(page.locator("#lost")).to_be_visible()
    expect(page.locator("h1")).to_contain_text(ann.name)
    page.clock.fast_forward(61_000)
    expect(page.locator("#stage")).to_be_empty()
    assert ann.name not in page.content()

    box.power_on()
    ann.tap(ROLL)
    expect(page.locator("h1")).to_contain_text(ann.name)
    expect(page.locator("#lost")).to_be_hidden()


def test_the_page_notices_a_box_that_falls_silent(page, watched, watch):
    page.clock.install()
    page.route(lambda url: "seen=" in url and not url.endswith("="), lambda unanswered: None)
    with page.expect_request(lambda request: "seen=" in request.url and not request.url.endswith("=")):
        watch(watched())
    page.clock.fast_forward(13_000)
    expect(page.locator("#lost")).to_be_visible()


def test_the_page_has_nothing_that_came_after_chromium_76():
    """Each of these would break the script, or the layout, on a TV of 2021."""
    too_new = {
        ".js": r"\?\.|\?\?|\|\|=|&&=|replaceChildren|replaceAll|\.at\(|findLast|AbortSignal\.|\.aria[A-Z]",
        ".css": r"(?<![\w-])(gap|inset|aspect-ratio|rotate|scale|translate):|:(is|has|where)\("
        r"|\b(min|max|clamp)\(|-(inline|block):|\d(dvh|cq[whi])",
    }
    files = [THEME_CSS, *Path(live_page.__file__).with_name("page").glob("*.*s")]
    found = {file.name: re.search(too_new[file.suffix], file.read_text()) for file in files}
    assert (len(found), {name: match[0] for name, match in found.items() if match}) == (7, {})
