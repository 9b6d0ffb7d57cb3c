"""Rule sets in plain words."""

import pytest
from hypothesis import given, settings

from rules.explain import explain, summary
from rules.rulefile import load_rules
from tests.rules.houses import house_sets
from tests.rules.scripts import house


def sentences(rules):
    return [sentence for section in explain(rules).values() for sentence in section]


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("six-dice", "A 5: 50"),
        ("six-dice", "Other 3 alike: face x 100"),
        ("six-dice", "Bank: Saves your points. Needs 4 dice kept, and 500 the first time."),
        ("six-dice", "Limbo: All dice scored! Throw them all again. Then 1 die can bank."),
        ("six-dice", "First to 5,000: all get 1 hit"),
        ("six-dice", "Magic numbers: Bank to exactly 4,200, 5,150 or 6,900."),
        ("six-dice", "Spaz: Dropped a die, or used two hands. Turn lost. That is no Zonk."),
        ("five-dice", "Who starts: The lowest die."),
        ("five-dice", "Straight 2 3 4 5 6: 1,000"),
        ("five-dice", "Every 5 Zonks: 1 hit"),
        ("five-dice", "Bank to exactly 10,000, or else to over 13,000."),
        ("farkle", "Any 5 alike: 2,000"),
        ("farkle", "Two triples: 2,500"),
        ("farkle", "Limbo: All dice scored! Bank, or throw them all again."),
    ],
)
def test_a_shipped_set_is_explained(name, sentence):
    assert sentence in sentences(load_rules(name))


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ("scoring.twos = [0, 20, 200]", "Two 2s: 20"),
        ("banking.minimum = 600", "Bank: Saves your points. Needs 4 dice kept, and 600 points."),
        ("banking.dice_held_after_limbo = 4", "Limbo: All dice scored! Throw them all again."),
        ('hits.zonks = { every = 1, count = 2, to = "others" }', "Each Zonk: rest get 2 hits"),
        ('ending.finish = "first"', "The first to bank to 10,000 or more wins."),
        ('ending = { finish = "rounds", rounds = 10 }', "The highest total after 10 rounds wins."),
        (
            "ending.instant_win = { alike = 6, face = 1 }",
            "Instant win: Keep six 1s from one throw, and you win",
        ),
        ("banking.must_hold_scoring = true", "Your turn: Throw 6. Keep all that score."),
    ],
)
def test_a_house_rule_changes_its_sentence(change, sentence):
    (changed,) = set(sentences(house(change))) - set(sentences(house("")))
    assert changed.startswith(sentence)


@pytest.mark.parametrize(
    ("change", "promise"),
    [
        ("dice = 5", "Straight"),
        ("hits.magic.totals = []", "agic"),
        ("hits.magic.totals = [4225, 300]", "agic"),
        ("ending.target = 3000", "5,000"),
        ("ending.target = 5000", "5,150"),
        ("ending.target = 900", "Each 1,000"),
        ("ending.instant_win.alike = 3", "Three 1s"),
    ],
)
def test_what_cannot_happen_is_left_out(change, promise):
    assert promise in " ".join(sentences(house("")))
    assert promise not in " ".join(sentences(house(change)))


def test_a_game_of_rounds_can_reach_any_total():
    assert "First to 20,000: all get 1 hit" in sentences(
        house('ending = { finish = "rounds", rounds = 10 }\nhits.halfway.at = 20000')
    )


def test_every_magic_number_is_read_out():
    totals = list(range(1000, 8000, 1000))
    assert all(
        f"{total:,}" in explain(house(f"hits.magic.totals = {totals}"))["Hits"][-1] for total in totals
    )


def test_hits_go_by_the_house_name_unless_they_are_off():
    assert summary(house('hits.name = "sip"')) == "6 dice, to 10,000, sips"
    assert summary(house("hits.enabled = false")) == "6 dice, to 10,000, no hits"
    assert summary(house("hits.enabled = true", "farkle")) == "6 dice, to 10,000, no hits"


def test_one_hit_is_singular():
    assert "Your first bank: 1 sip" in sentences(house('hits.name = "sip"'))


@settings(max_examples=15)
@given(house_sets())
def test_any_rule_set_has_something_under_every_heading(rules):
    assert [bool(section) for section in explain(rules).values()] == [True] * 6
