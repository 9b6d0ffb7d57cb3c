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
        ("six-dice", "One die: 100 for a 1; 50 for a 5"),
        ("six-dice", "To bank, hold at least 4 dice; after a limbo in the same turn, 1 die."),
        ("six-dice", "Being the first to reach 5,000: 1 hit for everyone."),
        ("six-dice", "Spaz: Dropped a die, or used two hands. Loses the turn, but is no Zonk."),
        ("five-dice", "Everyone throws one die. The lowest starts, and play goes clockwise."),
        ("five-dice", "The straight 2 3 4 5 6: 1,000"),
        ("five-dice", "Every 5 Zonks, in a row or not: 1 hit."),
        ("five-dice", "The first to bank to exactly 10,000, or to more than 13,000, wins."),
        ("farkle", "Five alike: 2,000"),
        ("farkle", "Two triples: 2,500"),
        ("farkle", "When every die has scored you are in limbo, and may bank, or throw them all again."),
    ],
)
def test_a_shipped_set_is_explained(name, sentence):
    assert sentence in sentences(load_rules(name))


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ("scoring.twos = [0, 20, 200]", "A pair: 20 for 2s"),
        ("banking.minimum = 350", "Every bank must be 350 or more."),
        ("banking.dice_held_after_limbo = 4", "To bank, hold at least 4 dice."),
        ('hits.zonks = { every = 1, count = 2, to = "others" }', "Every Zonk: 2 hits for everyone else."),
        ('ending.finish = "first"', "The first to bank to 10,000 or more wins."),
    ],
)
def test_a_house_rule_changes_its_sentence(change, sentence):
    assert set(sentences(house(change))) - set(sentences(house(""))) == {sentence}


def test_what_cannot_happen_is_left_out():
    text = " ".join(sentences(house("dice = 5\nhits.magic.totals = []")))
    assert "straight" not in text
    assert "magic" not in text


def test_hits_go_by_the_house_name_unless_they_are_off():
    assert summary(house('hits.name = "sip"')) == "6 dice, a last round at 10,000, sips"
    assert summary(house("hits.enabled = false")) == "6 dice, a last round at 10,000, no hits"


def test_one_hit_is_singular():
    assert "Your first bank: 1 sip." in sentences(house('hits.name = "sip"'))


@settings(max_examples=15)
@given(house_sets())
def test_any_rule_set_has_something_under_every_heading(rules):
    assert [bool(section) for section in explain(rules).values()] == [True] * 6
