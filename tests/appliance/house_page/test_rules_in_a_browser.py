"""The rule form as a family would use it, on a small phone and with no manual."""

import pytest
from playwright.sync_api import expect

from appliance.table.model import views
from appliance.table.phone.requests import Unconfirmed
from tests.flows.players import Players
from tests.flows.seat import BANK, HOLD, ROLL

pytestmark = pytest.mark.slow

USE = "Use for the next game"


@pytest.fixture
def tab(page, box):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(box.scan())
    with page.expect_response("**/house/state"):
        press(page, "Rules")
    expect(page.locator("#words")).to_contain_text("10,000")
    return page


def press(tab, label):
    tab.get_by_role("button", name=label, exact=True).click()


def choose(tab, field, label):
    tab.get_by_label(field).select_option(label=label)


def save(tab, name):
    tab.get_by_label("A name for these rules").fill(name)
    press(tab, "Save")
    expect(tab.get_by_label("Start from")).to_have_value(name)


def save_and_use(tab, name):
    save(tab, name)
    expect(tab.locator("#next")).to_contain_text("The next game still uses six-dice.")
    press(tab, USE)
    expect(tab.locator("#next")).to_contain_text(f"The next game uses {name}.")
    expect(tab.get_by_role("button", name=USE)).to_be_hidden()


def test_a_ten_round_family_game_with_no_hits(box, tab):
    choose(tab, "The game ends", "After a number of rounds")
    expect(tab.get_by_label("Play to")).to_be_hidden()
    expect(tab.get_by_label("How many rounds")).to_have_value("10")
    tab.get_by_label("Play with hits").uncheck()
    expect(tab.locator("summary", has_text="Earning hits")).to_be_hidden()
    expect(tab.locator("#words")).to_contain_text("The highest total after 10 rounds wins.")
    expect(tab.locator("#summary")).to_have_text("6 dice, 10 rounds, no hits")
    save_and_use(tab, "Family")

    box.start_game(3)
    Players(box).finish_game()
    assert [(len(player.turns), player.hits) for player in box.game.players] == [(10, 0)] * 3
    assert box.game.players[box.game.winner].total == max(player.total for player in box.game.players)


def test_a_game_to_5000_exactly_where_six_ones_win(box, tab):
    choose(tab, "The game ends", "At an exact score")
    press(tab, "Medium 5,000")
    choose(tab, "A throw that wins at once", "Six alike")
    choose(tab, "Of which number", "Only 1s")
    expect(tab.locator("#words")).to_contain_text("Bank to exactly 5,000. Too much loses the turn.")
    expect(tab.locator("#words")).to_contain_text("Keep six 1s from one throw, and you win.")
    save_and_use(tab, "Exact")

    ann, bob = box.start_game()
    ann.tap(*[HOLD] * 6, BANK, ROLL)
    assert box.view == views.Winner(ann.name, "six 1s")
    ann.undo()
    Players(box).finish_game()
    assert 5_000 in (ann.player.total, bob.player.total)


def test_the_numbers_that_follow_the_target_are_shown_at_their_fields(tab):
    choose(tab, "The game ends", "At an exact score")
    choose(tab, "If you bank too much", "It counts, and you play on")
    press(tab, "Medium 5,000")
    expect(tab.get_by_label("You can then win by passing")).to_have_attribute("placeholder", "8,000")
    expect(tab.get_by_label("Halfway is at")).to_have_attribute("placeholder", "2,500")
    expect(tab.locator("#words")).to_contain_text("First to 2,500")


def test_with_hits_off_none_are_in_sight_even_while_there_is_a_mistake(tab):
    expect(tab.get_by_text("bong hits")).to_be_visible()
    tab.get_by_label("Play to").fill("lots")
    tab.get_by_label("Play with hits").uncheck()
    expect(tab.locator("#stale")).to_be_visible()
    expect(tab.get_by_text("bong hits")).to_be_hidden()


def test_a_mistake_is_marked_at_its_field_and_the_read_back_stays(tab):
    tab.locator("summary", has_text="Dice and banking").click()
    choose(tab, "Number of dice", "3 dice")
    tab.locator("summary", has_text="Dice and banking").click()
    wrong = tab.get_by_label("Dice you must keep before banking")
    expect(wrong).to_have_attribute("aria-invalid", "true")
    expect(wrong).to_be_visible()
    expect(tab.locator(".field:has([aria-invalid=true]) + #slip")).to_contain_text("only 3 dice")
    expect(tab.locator("#words")).to_contain_text("10,000")

    wrong.select_option("1")
    expect(tab.locator("#slip")).to_be_empty()
    press(tab, "Save")
    expect(tab.locator("#save + #slip")).to_contain_text("Give these rules a name")


def test_starting_from_another_set_asks_before_it_discards(tab):
    choose(tab, "Start from", "farkle")
    expect(tab.get_by_label("Play with hits")).not_to_be_checked()
    press(tab, "Short 3,000")
    for answer, base, target in (("dismiss", "farkle", "3000"), ("accept", "five-dice", "10000")):
        tab.once("dialog", lambda question, answer=answer: getattr(question, answer)())
        choose(tab, "Start from", "five-dice")
        expect(tab.get_by_label("Start from")).to_have_value(base)
        expect(tab.get_by_label("Play to")).to_have_value(target)


def test_deleting_the_chosen_rules_says_what_is_played_instead(box, tab):
    press(tab, "Short 3,000")
    save_and_use(tab, "Quick")
    box.start_game()
    press(tab, "Delete these rules")
    expect(tab.locator("#news.good")).to_contain_text("say yes on the box")
    with tab.expect_response("**/house/state"):
        press(tab, "Games")
    expect(tab.locator("#news.good")).to_contain_text("say yes on the box")
    assert box.table.get(Unconfirmed).question.detail == "Quick goes for good. Next game: six-dice."
    box.answer_the_phone()
    expect(tab.locator("#news")).to_contain_text("The next game uses six-dice. A game that has begun keeps")
    assert (box.game.target, box.table.next_rules.name) == (3_000, "six-dice")
