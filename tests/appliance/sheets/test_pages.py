"""The pages, in Chromium."""

import pytest

from appliance.sheets.page import SHEET_CSS, sheet_fragment, souvenir_page
from appliance.sheets.reviews import review_now
from tests.appliance.sheets.evenings import (
    AWKWARD_NAMES,
    LONG_NAMES,
    played,
    six_players,
    whole_game,
)

PHONE = {"width": 360, "height": 740}
OVERFLOWING = "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).map(cell => cell.innerText)"


def souvenir(history):
    return souvenir_page(history, "Game 1", review_now(history))


@pytest.mark.parametrize(
    "names", [LONG_NAMES, LONG_NAMES[:3], ("Biscuit", "Walrus", "Possum", "Llama", "Moth")]
)
def test_no_name_breaks_in_mid_word_on_a_phone(page, names):
    page.set_viewport_size(PHONE)
    page.set_content(souvenir_page(played("".join(f"player {name}\n" for name in names)), "Game 1", {}))
    lines = page.locator("thead bdi").evaluate_all("""names => names.flatMap(name =>
        [...name.textContent.matchAll(/\\S+/g)].map(word => {
            const range = document.createRange();
            range.setStart(name.firstChild, word.index);
            range.setEnd(name.firstChild, word.index + word[0].length);
            return range.getClientRects().length;
        }))""")
    assert (set(lines), page.locator("html, th").evaluate_all(OVERFLOWING)) == ({1}, [])


def test_the_fragment_fits_a_narrow_column_and_styles_nothing_else(page):
    fragment = sheet_fragment(six_players(LONG_NAMES))
    page.set_content(
        f"<!doctype html><style>{SHEET_CSS.read_text()}</style><div style='width:340px'>{fragment}"
    )
    assert page.locator("div, th, td").evaluate_all(OVERFLOWING) == []
    # In a wide font the asterisks may go under their total, but a total itself never breaks.
    lines = page.locator("tbody td:not(:empty)").evaluate_all("""cells => cells.map(cell => {
        const total = document.createRange();
        total.selectNode(cell.firstChild);
        return total.getClientRects().length;
    })""")
    assert set(lines) == {1}
    selectors = page.evaluate("""() => [...document.styleSheets[0].cssRules]
        .flatMap(rule => rule.conditionText ? [...rule.cssRules] : [rule])
        .flatMap(rule => rule.selectorText.split(", "))""")
    assert {selector[: len(".zonk-sheet")] for selector in selectors} == {".zonk-sheet"}


def test_markup_in_a_nickname_stays_text_in_the_sheet_and_the_chart(page):
    page.set_content(souvenir(six_players(AWKWARD_NAMES)))
    for names in ("thead th", "svg title", "figcaption bdi"):
        written = page.locator(names).all_text_contents()
        assert written in (list(AWKWARD_NAMES), 2 * list(AWKWARD_NAMES))  # a souvenir has two charts
    assert page.locator("i, bdi *").count() == 0


def test_the_souvenir_is_one_file_that_prints_on_one_page(page, tmp_path):
    path, requests = tmp_path / "game.html", []
    path.write_text(souvenir(whole_game(names=["Zoë"])), encoding="utf-8")
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert requests == [path.as_uri()]
    assert page.locator("h1").inner_text() == "P3 wins with 10,050."
    assert page.locator("thead th").first.inner_text() == "Zoë"
    assert page.locator(".race:first-child > svg polyline").count() == 4
    assert page.locator(".race:last-child figcaption b").all_text_contents() == ["0%", "0%", "100%", "0%"]
    assert page.locator(".decisions dt").all_text_contents() == ["B Boldest decision", "C Costliest decision"]
    assert page.locator(".flag").all_text_contents() == ["\nB", "\nC"]
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
