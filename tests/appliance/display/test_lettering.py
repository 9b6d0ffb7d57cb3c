"""Fonts, and text fitted to a space."""

import pytest

from appliance.display.fonts import Font, typeface
from appliance.display.lettering import LINE, fit, flow, measure, pixels


def lines(block):
    return [line.text for _, line in block.lines]


@pytest.mark.parametrize("font", Font)
def test_every_font_has_the_same_characters_and_digits_of_one_width(font):
    glyphs = typeface(font).glyphs
    assert glyphs.keys() == typeface(Font.SMALL).glyphs.keys()
    assert len({glyphs[digit].width for digit in "0123456789"}) == 1


@pytest.mark.parametrize("font", [Font.NARROW, Font.SMALL])
def test_any_small_print_fits_one_line(font):
    assert measure("".join(typeface(font).glyphs), font).height == LINE


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Zoë Łukasz Жук", "Zoë Łukasz Жук"),
        ("Zoe\u0308", "Zoë"),
        ("Nguyễn", "Nguyên"),
        ("<b>=1+1", "<b>=1+1"),
        ("🎲 骰子", "□ □□"),
        ("Moth❤\ufe0f", "Moth□"),
        ("\u200b", "□"),
        ("two\nlines", "two lines"),
    ],
)
def test_a_name_is_spelt_as_nearly_as_the_fonts_allow_and_is_never_blank(typed, shown):
    for font in Font:
        line = measure(typed, font)
        assert line.text == shown
        assert pixels(line).getbbox()


def test_text_shrinks_before_it_is_shortened():
    assert fit("Sir Cough", 128, 64, Font.BOLD).font is Font.BOLD
    assert fit("Sir Cough", 45, 64, Font.BOLD).text == "Sir Cough"
    assert fit("Sir Cough", 30, 64, Font.BOLD).text == "Sir C…"


def test_two_lines_are_broken_near_the_middle():
    block = flow("Quiggly Jiggly loses their next turn", 128, 15, Font.SMALL)
    assert lines(block) == ["Quiggly Jiggly loses", "their next turn"]


def test_a_word_wider_than_the_box_is_split_and_loses_nothing():
    assert "".join(lines(flow("W" * 30, 60, 64, Font.SMALL))) == "W" * 30


def test_text_that_overflows_ends_in_an_ellipsis():
    block = flow("and so on " * 1000, 128, 23, Font.TEXT)
    assert [text.endswith("…") for text in lines(block)] == [False, False, True]
