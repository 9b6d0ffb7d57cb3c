"""Nothing is clipped or overlaps, whatever the screen is asked to say."""

import enum
import types
import typing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appliance.display import compose
from appliance.display.canvas import Canvas
from appliance.display.fonts import Font
from appliance.display.lettering import measure
from appliance.display.rectangle import Rectangle
from appliance.table.model import views
from appliance.table.model.views import Screen
from rules.record import replace
from tests.appliance.display.inspection import FOR_LEANING_BACK, faults, says, texts, too_small
from tests.appliance.display.screens import AWKWARD, LONG_NOTICE, NAMES, SCREENS, THROWN, WIDEST, board, dice

ANY_TEXT = st.one_of(
    st.sampled_from(["", *NAMES, *AWKWARD, LONG_NOTICE, "W" * 700, "Ågy " * 40, "10,250" + "*" * 30]),
    st.text("WMÅÉgjy1,*/. ", max_size=30),
    st.text(st.characters(), max_size=20),
)
ANY_NUMBER = st.integers(-1, 7) | st.integers(0, 200_000) | st.integers()


def any_value(kind):
    """Every value of a type, sensible or not, so that a new view or field is covered as it is added."""
    parts = typing.get_args(kind)
    if isinstance(kind, types.UnionType):
        return st.one_of(*map(any_value, parts))
    if parts[-1:] == (...,):
        lengths = st.integers(0, 8)
        return lengths.flatmap(lambda length: st.tuples(*[any_value(parts[0])] * length))
    if parts:
        return st.tuples(*map(any_value, parts))
    if issubclass(kind, enum.Enum):
        return st.sampled_from(kind)
    plain = {str: ANY_TEXT, int: ANY_NUMBER, bool: st.booleans(), types.NoneType: st.none()}
    if kind in plain:
        return plain[kind]
    return st.builds(kind, **{name: any_value(part) for name, part in typing.get_type_hints(kind).items()})


FRAMES = [
    {"legend": legend, "notice": notice, "unsaved": unsaved}
    for legend, notice in ((None, ""), (THROWN, ""), (THROWN, "Hold 1 more die"), (THROWN, LONG_NOTICE))
    for unsaved in (False, True)
]


@pytest.mark.parametrize("kind", typing.get_args(views.View), ids=lambda kind: kind.__name__)
@settings(max_examples=30)
@given(data=st.data())
def test_any_value_of_a_view_is_drawn_inside_the_panel_without_overlap(kind, data):
    view = data.draw(any_value(kind))
    odd_frame = {"legend": data.draw(any_value(tuple[str, str, str])), "notice": data.draw(ANY_TEXT)}
    for frame in [*FRAMES, odd_frame]:
        assert faults(compose(Screen(view, **frame))) == []


@pytest.mark.parametrize("name", SCREENS)
def test_a_gallery_screen_is_tidy_in_every_frame(name):
    for frame in [{}, *FRAMES]:
        assert faults(compose(replace(SCREENS[name], **frame))) == []


@pytest.mark.parametrize("name", sorted(SCREENS.keys() - {"trouble-overflowing"}))
def test_nothing_in_the_gallery_is_cut_short_but_the_longest_names(name):
    cut = [text.partition("…")[0] for text in texts(SCREENS[name]) if "…" in text]
    assert all(len(text) >= 7 and any(name.startswith(text) for name in AWKWARD) for text in cut)


@pytest.mark.parametrize("name", SCREENS)
def test_every_gallery_screen_has_type_for_its_distance(name):
    assert too_small(SCREENS[name]) == []


def test_a_new_view_must_be_placed_among_those_for_leaning_back_or_in():
    asked_to_press = "Lobby OpeningView SeatPlan OneThrow Throw Listing Lesson Question Digits SheetPage"
    asked_to_press += " Spelling"
    for_the_builder = "Splash Address JoinWifi PanelTest ButtonTest Trouble"
    others = {kind.__name__ for kind in typing.get_args(views.View) if kind not in FOR_LEANING_BACK}
    assert others == {*asked_to_press.split(), *for_the_builder.split()}


def test_the_inspection_finds_small_type():
    sentence = "Far too many words for any of them to be large on a panel of this size"
    assert too_small(Screen(views.Moment("Moth", sentence)))[-1] == "no headline"
    assert too_small(Screen(views.Moment(sentence, "LIMBO")))


@pytest.mark.parametrize("x", [20, 120], ids=["overlapping", "off the edge"])
def test_the_inspection_finds_misplaced_text(x):
    canvas = Canvas()
    canvas.write("Moth", Rectangle(0, 0, 60, 20), Font.BOLD)
    assert faults(canvas) == []
    canvas.letter(measure("Biscuit", Font.BOLD), x, 12)
    assert faults(canvas)


NICKNAMES = st.sampled_from([WIDEST, "m" * 14, AWKWARD[1], *NAMES]) | st.text(
    "WMmwÉñgi1<", min_size=1, max_size=14
)
TOTALS = st.integers(0, 1999).map(lambda fifties: fifties * 50)


@settings(max_examples=60)
@given(st.lists(st.tuples(NICKNAMES, TOTALS), min_size=2, max_size=6))
def test_the_pages_of_a_scoreboard_show_every_name_and_total_whole_and_its_note(players):
    names, totals = zip(*players, strict=True)
    view = board(len(players), "Moth loses a go", names=names, totals=totals, goal="50 to go")
    pages = [Screen(replace(view, page=page), THROWN) for page in range(len(players))]
    shown = {text for page in pages for text in texts(page)}
    assert {"Moth loses a go", *(" ".join(name.split()) for name in names)} <= shown
    assert set(map(str, totals)) <= {text.replace(",", "") for text in shown}
    assert not any(map(too_small, pages))


@settings(max_examples=40)
@given(NICKNAMES, TOTALS)
def test_every_screen_about_one_player_shows_the_name_and_the_number_whole(name, number):
    for view in (
        views.TurnView(name, number, 50, dice("1")),
        views.TurnView(name, 0, number, dice("1"), ("LIMBO", "Beat 10,200")),
        views.HitOwed(name, number, 12, "w" * 10, f"In the game, magic {number:,}", 5),
        views.ZonkView(name, (2, 3, 4, 6, 6, 2), number or 50),
        views.Winner(name, f"{number:,}"),
        views.Digits(name, number, "123450", 0),
        views.Moment(name, f"{number:,}", "Two hits"),
        views.SheetPage((name, name), ((f"{number:,}*****",) * 2,), "12/12"),
        views.OpeningView("Tie! Throw again", (views.Contender(name, f"{number:,}", True),) * 6),
    ):
        for frame in FRAMES:
            screen = Screen(view, **frame)
            assert says(screen, name[:9] if frame["unsaved"] or isinstance(view, views.ZonkView) else name)
            assert says(screen, f"{number:,}") or says(screen, str(number)) or not number
