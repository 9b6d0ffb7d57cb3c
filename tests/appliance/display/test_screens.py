"""What players must be able to see."""

import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import ImageChops, ImageOps

from appliance.display import compose, draw
from appliance.display.sprites import PIP_GRID, SMALL_DIE, TINY_DIE, DieStyle, die
from appliance.table.model.views import (
    Address,
    Brightness,
    Die,
    Entry,
    Lie,
    Listing,
    PanelTest,
    Pattern,
    Scoreboard,
    Screen,
    Standing,
    TurnView,
    ZonkView,
)
from rules.record import replace
from tests.appliance.display.inspection import contains, mark_of, says, texts
from tests.appliance.display.screens import (
    BIG_TURN,
    LIST,
    LONG_NOTICE,
    SCREENS,
    THROWN,
    TYPICAL,
    board,
)


def is_inverted(screen, text):
    box = mark_of(screen, text).box
    return any(mark.is_plate and contains(mark.box, box) for mark in compose(screen).marks)


def patches(picture):
    """How many separate lit areas there are."""
    return cv2.connectedComponents(np.array(picture.convert("L")))[0] - 1


@pytest.mark.parametrize("size", PIP_GRID)
@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_as_many_separate_pips_as_its_face(face, size):
    assert (
        size == TINY_DIE or patches(die(face, size, DieStyle.OUTLINE)) == face + 1
    )  # that is only ever solid
    solid = ImageOps.expand(die(face, size, DieStyle.SOLID), 1)
    assert patches(ImageOps.invert(solid)) == face + 1


def test_each_way_that_a_die_can_lie_looks_different():
    pictures = {draw(Screen(TurnView("Moth", 0, 50, (Die(5, lie),)))).tobytes() for lie in Lie}
    assert len(pictures) == len(Lie)


def test_an_unthrown_die_gives_no_face_away():
    pictures = {
        draw(Screen(TurnView("Moth", 0, 0, (Die(face, Lie.UNTHROWN),)))).tobytes() for face in range(7)
    }
    assert len(pictures) == 1


@pytest.mark.parametrize("notice", ["Hold 1 more die", LONG_NOTICE])
def test_a_notice_leaves_the_dice_and_the_points_at_risk_in_view(notice):
    screen = Screen(BIG_TURN, THROWN, notice)
    assert says(screen, notice)
    assert says(screen, "12,950")
    shapes = [mark for mark in compose(screen).marks if not mark.text and not mark.is_plate]
    assert sum(shape.box.width >= SMALL_DIE for shape in shapes) == len(BIG_TURN.dice)


def test_the_widest_notice_of_25_letters_takes_one_line():
    assert "W" * 25 in texts(Screen(BIG_TURN, THROWN, "W" * 25))


def test_the_legend_reads_left_to_right_and_fits_the_widest_labels():
    labels = ("W" * 8, "M" * 8, "V" * 8)
    screen = Screen(board(6), labels)
    lefts = [mark_of(screen, label).box.x for label in labels]
    assert lefts == sorted(lefts)


@pytest.mark.parametrize("page", range(5))
def test_every_page_of_the_standings_has_who_is_up_how_far_they_have_to_go_and_who_leads(page):
    shown = texts(Screen(board(6, page=page)))
    assert shown[:5] == ["Moth", "3,650", "6,350 to go", "Big Wheeze", "7,300"]


def test_a_long_notice_keeps_the_player_who_is_up_on_a_full_scoreboard():
    standings = tuple(Standing(f"Seat {seat}", 0, marked=seat == 6) for seat in range(1, 7))
    assert texts(Screen(Scoreboard(standings), notice=LONG_NOTICE)).count("Seat 6") == 1


@pytest.mark.parametrize(("owed", "tag"), [(1, "*"), (5, "*****"), (12, "*12")])
def test_each_hit_owed_is_an_asterisk_until_there_are_too_many_to_count(owed, tag):
    assert tag in texts(Screen(board(3, owed={2: owed})))


def test_a_player_who_sits_out_is_shown_so():
    assert texts(Screen(board(3, out={2}))).count("(out)") == 1


def test_a_flipped_picture_is_the_same_one_upside_down():
    screen = TYPICAL["turn"]
    assert draw(replace(screen, flipped=True)) == draw(screen).rotate(180)


def test_a_key_that_is_down_changes_nothing_but_its_own_place():
    up, down = draw(TYPICAL["turn"]), draw(TYPICAL["turn-key-down"])
    left, top, right, _ = ImageChops.difference(up, down).getbbox()
    assert (top, left // 43, right // 43) == (56, 0, 0)


@pytest.mark.parametrize("cursor", range(9))
def test_a_list_scrolls_to_its_cursor(cursor):
    entries = tuple(Entry(f"Entry {index}") for index in range(9))
    screen = Screen(Listing("Table", entries, cursor, "A detail so long that it needs two lines"), LIST)
    assert is_inverted(screen, f"Entry {cursor}")


@pytest.mark.parametrize(
    ("total", "shown"), [(123450, "123,450"), (10**5000, "999,999+")], ids=["six", "absurd"]
)
def test_a_total_beyond_five_digits_is_still_true(total, shown):
    assert says(Screen(ZonkView("Moth", (), total)), shown)


@pytest.mark.parametrize("name", [name for name in TYPICAL if not name.startswith("panel-")])
def test_every_screen_says_when_the_game_is_not_being_saved(name):
    saved, unsaved = (compose(replace(TYPICAL[name], unsaved=flag)) for flag in (False, True))
    assert "NOT SAVED" in [mark.text for mark in unsaved.marks]
    assert "NOT SAVED" not in [mark.text for mark in saved.marks]


def test_off_is_black_and_dim_is_left_to_the_panel():
    screen = TYPICAL["turn"]
    assert draw(replace(screen, brightness=Brightness.OFF)).getbbox() is None
    assert draw(replace(screen, brightness=Brightness.DIM)) == draw(screen)


def test_the_panel_test_lights_every_pixel_whatever_else_there_is_to_say():
    screen = Screen(PanelTest(Pattern.ALL_ON), THROWN, "Seat 2 ROLL is stuck", unsaved=True)
    assert draw(screen).getextrema() == (255, 255)


@pytest.mark.parametrize(
    "url",
    [
        "http://10.0.0.2:8420/",
        "http://192.168.100.200:8420/",
        "http://zonk.local:8420/",
        "http://the-zonk-box-in-the-lounge.local:8420/",
    ],
)
@pytest.mark.parametrize("notice", ["", LONG_NOTICE])
def test_the_address_scans_from_a_panel_in_a_dark_case(url, notice):
    picture = draw(Screen(Address(url), ("", "", "Back"), notice, unsaved=True))
    photograph = ImageOps.scale(ImageOps.expand(picture, 20).convert("L"), 5, resample=0)
    assert cv2.QRCodeDetector().detectAndDecode(np.array(photograph))[0] == url


def test_drawing_on_a_picture_does_not_change_the_next_one():
    for screen in SCREENS.values():
        before = draw(screen).tobytes()
        draw(screen).paste(255, (0, 0, 128, 64))
        assert draw(screen).tobytes() == before


def test_the_splash_loads_one_font_and_no_slow_library():
    script = """
import sys
from appliance.display import draw, fonts
from appliance.table.model.views import Screen, Splash
draw(Screen(Splash()))
print(fonts.typeface.cache_info().currsize, *{"segno", "PIL.ImageFont", "PIL.ImageDraw"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["1"]


@pytest.mark.parametrize("goal", ["10,500 to lead", "1,950 for 10,000", "Turn needs 1,950", "Zonk: -1,000"])
def test_two_remarks_are_both_whole_above_a_hint(goal):
    screen = Screen(TurnView("Best Bot", 3_750, 850, (), ("LIMBO", goal), "Thinking..."), ("", "Hurry", ""))
    assert says(screen, "LIMBO")
    assert says(screen, goal)
