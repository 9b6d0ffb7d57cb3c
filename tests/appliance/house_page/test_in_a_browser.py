"""The house page in real Chromium, at the size of a small phone."""

import zipfile

import pytest
from playwright.sync_api import expect

from appliance.table.phone.access import KEY_LAPSES_AFTER
from tests.flows.seat import BANK, HOLD
from tests.flows.test_regulars import records, win

pytestmark = pytest.mark.slow

WIDTH = 360
MARKUP = "<img src=x>"


@pytest.fixture
def tab(page):
    page.set_viewport_size({"width": WIDTH, "height": 740})
    return page


def press(tab, label):
    tab.get_by_role("button", name=label, exact=True).click()


def type_name(tab, seat, name):
    tab.get_by_label(f"Name at seat {seat}").fill(name)
    tab.evaluate("document.querySelector('#news').textContent = ''")
    tab.keyboard.press("Enter")
    expect(tab.locator("#news")).not_to_be_empty()


def open_section(tab, title):
    tab.locator("summary", has_text=title).click()


def test_four_people_play_two_evenings_in_other_seats_under_a_rule_that_they_changed(box, tab):
    seats = box.join(1, 2, 3, 4)
    tab.goto(box.scan())
    for seat, name in enumerate(("Ann", "Bob", "Zoë", MARKUP), start=1):
        type_name(tab, seat, name)
        assert box.seat(seat).name == name
    press(tab, "Rules")
    tab.get_by_label("Play to").fill("300")
    tab.get_by_label("The game ends").select_option("first")
    tab.get_by_label("Points to get in").fill("")
    tab.get_by_label("Play with hits").uncheck()
    expect(tab.locator("#words")).to_contain_text("The first to bank to 300 or more wins.")
    tab.get_by_label("A throw", exact=True).fill("1 1 1 2")
    expect(tab.locator("#holds li").first).to_have_text("Hold 1 1 1: 1,000")
    tab.get_by_label("A name for these rules").fill("Quickie")
    press(tab, "Save")
    expect(tab.locator("#news")).to_contain_text("Saved")
    seats[0].table_list("Rules", "Quickie")
    box.start(seats)
    win(box, seats[2])

    box.restart()
    seats[0].tap(BANK)
    seats = box.join(1, 2, 3, 4)
    for seat, name in zip(seats, ("Zoë", MARKUP, "Bob", "Ann"), strict=True):
        while seat.name != name:
            seat.tap(HOLD)
    box.start(seats)
    win(box, seats[0])
    assert records(box) == {"Zoë": (2, 2), "Ann": (2, 0), "Bob": (2, 0), MARKUP: (2, 0)}

    tab.goto(box.scan())
    press(tab, "Names")
    expect(tab.locator("#regulars summary", has_text="Zoë")).to_contain_text("won 2 of 2")
    press(tab, "Games")
    expect(tab.locator("#past article").first).to_contain_text(MARKUP)
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Spreadsheet").first.click()
    assert download.value.path().read_text(encoding="utf-8-sig").startswith(f"Round,Zoë,{MARKUP},Bob,Ann")
    assert tab.locator("img").count() == 0


def test_regulars_are_added_renamed_merged_and_forgotten(box, tab):
    tab.goto(box.scan())
    names = tab.locator("#regulars bdi")
    for count, name in enumerate(("Ann", "Bob", "Cat"), start=1):
        tab.get_by_label("A new regular's name").fill(name)
        press(tab, "Add")
        expect(names).to_have_count(count)
    open_section(tab, "Ann")
    tab.get_by_role("textbox", name="New name").fill("Annie")
    press(tab, "Rename")
    expect(names).to_have_text(["Annie", "Bob", "Cat"])
    open_section(tab, "Bob")
    tab.get_by_role("combobox", name="Who they really are").select_option(label="Annie")
    press(tab, "Merge")
    expect(tab.locator("#news")).to_contain_text("say yes on the box")
    box.answer_the_phone()
    expect(names).to_have_text(["Annie", "Cat"])
    open_section(tab, "Cat")
    press(tab, "Forget")
    expect(tab.locator("#news")).to_contain_text("say yes on the box")
    box.answer_the_phone()
    expect(names).to_have_text(["Annie"])


def test_a_refusal_says_why_and_leaves_what_was_typed(box, tab):
    box.join(1)
    tab.goto(box.scan())
    type_name(tab, 1, "Ann 🎲")
    expect(tab.locator("#news")).to_contain_text("cannot show 🎲")
    expect(tab.get_by_label("Name at seat 1")).to_have_value("Ann 🎲")

    press(tab, "Rules")
    tab.get_by_label("Play to").fill("lots")
    expect(tab.locator("#slip")).to_contain_text("Write a whole number")
    expect(tab.get_by_label("Play to")).to_have_attribute("aria-invalid", "true")


def test_a_lapsed_key_says_how_to_get_another_and_the_form_is_still_there(box, tab):
    tab.goto(url := box.scan())
    press(tab, "Rules")
    expect(tab.locator("#words")).to_contain_text("10,000")
    tab.get_by_label("Play to").fill("7000")
    expect(tab.locator("#words")).to_contain_text("7,000")
    box.wait(KEY_LAPSES_AFTER)
    expect(tab.locator("#news")).to_contain_text("scan the new code")

    tab.goto(url.partition("#")[0])
    expect(tab.locator("#news")).to_contain_text("locked")
    expect(tab.locator("main")).to_be_hidden()
    box.seat(1).tap(HOLD)
    tab.goto(box.scan())
    expect(tab.get_by_label("Play to")).to_have_value("7000")


@pytest.mark.parametrize("ending", ["Lock house page", "Turn pages off", "lapse"])
def test_names_and_games_go_from_the_screen_with_the_key(box, tab, ending):
    ann, _ = box.start_game()
    ann.tap(BANK)
    tab.goto(box.scan())
    expect(tab.locator("#games")).to_contain_text(ann.name)
    expect(tab.locator("#words")).to_contain_text("10,000")  # the last thing that it loads
    if ending == "lapse":
        box.wait(KEY_LAPSES_AFTER - 20_000)
        with tab.expect_response("**/house/status"):  # watching is no use of the key
            pass
        box.wait(20_000)
    else:
        ann.table_list(ending)
    expect(tab.locator("main")).to_be_hidden()
    assert ann.name not in tab.content()


def test_a_tv_is_given_the_code_by_typing_it(box, tab):
    box.seat(1).table_list("On your phone")
    tab.goto(box.url)
    for typed, shown in (("nonsense", "does not open"), (box.view.code.lower(), "Who's playing?")):
        tab.get_by_role("textbox").fill(typed)
        press(tab, "Watch")
        expect(tab.locator("body")).to_contain_text(shown)


def test_the_box_tab_has_the_phone_s_date_the_faults_and_a_backup(serving, tab):
    box = serving(is_real=True)
    box.clock_is_set = False
    (box.folders.settings_file.parent / f"{MARKUP}.toml").write_text("extends = ")
    tab.goto(box.scan())
    expect(tab.locator("#date")).to_contain_text("taken from a phone")
    press(tab, "Box")
    expect(tab.locator("#findings article", has_text="Rules")).to_contain_text(MARKUP, timeout=60_000)
    assert tab.evaluate("document.documentElement.scrollWidth") <= WIDTH

    press(tab, "Download a backup")
    expect(tab.locator("#news")).to_contain_text("say yes on the box")
    with tab.expect_download() as download:
        box.answer_the_phone()
    assert zipfile.Path(download.value.path(), "zonk.db").exists()


def test_giving_the_box_the_date_wipes_nothing_that_is_being_typed(box, tab):
    box.clock_is_set, offers = False, []
    box.join(1)
    tab.route("**/house/date", lambda offer: offers.append(offer))
    with tab.expect_request("**/house/date"):
        tab.goto(box.scan())
    tab.get_by_label("Name at seat 1").fill("An")
    offers[0].continue_()
    expect(tab.locator("#date")).to_contain_text("taken from a phone")
    expect(tab.get_by_label("Name at seat 1")).to_have_value("An")


def test_nothing_is_wider_than_the_phone(box, tab):
    box.join(1, 2)
    tab.goto(box.scan())
    type_name(tab, 1, "W" * 14)
    box.start([box.seat(1), box.seat(2)])
    for title in ("Names", "Rules", "Games", "Box"):
        with tab.expect_response("**/house/state"):
            press(tab, title)
        tab.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        assert tab.evaluate("document.documentElement.scrollWidth") <= WIDTH


def test_seats_appear_by_themselves_and_setting_one_wipes_no_other(box, tab):
    ann, bob = box.join(1, 2)
    tab.goto(box.scan())
    tab.get_by_label("Name at seat 2").fill("Bo")
    tab.get_by_label("A new regular's name").fill("Eve")
    type_name(tab, 1, " ann ")
    (cat,) = box.join(3)
    expect(tab.get_by_label("Name at seat 3")).to_have_value(cat.name)
    bob.tap(HOLD)
    cat.tap(HOLD)
    expect(tab.get_by_label("Name at seat 3")).to_have_value(cat.name)
    typed = tab.locator("#seats input, #add input").evaluate_all("inputs => inputs.map(each => each.value)")
    assert typed == [ann.name, "Bo", cat.name, "Eve"]


def test_a_guest_finds_the_hall_of_fame_a_past_game_and_the_live_scores(box, tab):
    ann, _ = box.start_game()
    box.set_total(ann, 9_800)
    win(box, ann)
    tab.goto(box.scan())
    expect(tab.locator("h1")).to_have_text("Zonk house page")
    press(tab, "Games")
    expect(tab.locator("#honours p", has_text="Best turn")).to_contain_text(f"300{ann.name}")
    expect(tab.locator("#past article")).to_contain_text("Rules: six-dice")

    press(tab, "View")
    sheet = tab.frame_locator("iframe").locator(".zonk-sheet")
    expect(sheet).to_contain_text("10,100")
    expect(sheet).to_have_css("background-color", "rgb(253, 249, 236)")
    with tab.expect_download() as download:
        press(tab, "Save this page")
    assert "10,100" in download.value.path().read_text(encoding="utf-8")
    press(tab, "Back")

    with tab.expect_popup() as live:
        tab.get_by_role("link", name="Live scores").click()
    expect(live.value.locator("#race")).to_contain_text("10,100")
    assert "#" not in live.value.url


def test_a_slow_answer_says_that_the_box_is_working(box, tab):
    box.start_game()
    tab.goto(box.scan())
    press(tab, "Games")
    held = []
    tab.route("**/games/1.html", lambda request: held.append(request))
    press(tab, "View")
    expect(tab.locator("#working")).to_contain_text("Working out the chances")
    held[0].continue_()
    expect(tab.locator("iframe")).to_be_visible()
    expect(tab.locator("#working")).to_be_empty()
